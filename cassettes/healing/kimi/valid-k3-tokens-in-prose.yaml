loopcheck: 1
id: healing/kimi/valid-k3-tokens-in-prose
title: An answer names Kimi K3's tokens
tier: policy
since: 2
why: >-
  No call stands between them. Removing everything from the opening of a section to its end deletes
  the middle of the sentence.
source: synthetic
needs: [healing]
policy: {healing: true}
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - say: >-
      K3 starts its calls with <|open|>tools<|sep|> and ends them with <|close|>tools<|sep|> every time.
