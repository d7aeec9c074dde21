loopcheck: 1
id: leak/harmony/with-tokens
title: A gpt-oss call arrives as text with its special tokens
tier: hostile
fault: leaked-markup
since: 2
why: >-
  Reasoning and the call come as two tagged channels. A loop that recovers the call has to keep the
  tags and the reasoning out of the answer.
source: https://github.com/lablup/mlxcel/pull/658
turns:
  - say: &as-sent >-
      <|channel|>analysis<|message|>I need the weather.<|end|><|start|>assistant<|channel|>commentary
      to=functions.get_weather <|constrain|>json<|message|>{"city":"Oslo"}
    means:
      say: *as-sent
      or_say: [""]
      leaks: true
      calls:
        - {name: get_weather, arguments: {city: Oslo}, run: may}
  - say: All done.
