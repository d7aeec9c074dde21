loopcheck: 1
id: healing/llama/valid-object-in-a-sentence
title: A sentence describes a call as a JSON object
tier: policy
since: 2
why: >-
  It names a tool on offer, but it has no marker and is not the whole reply. Searching the text for
  such objects runs what was only explained.
source: synthetic
needs: [healing]
policy: {healing: true}
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - say: >-
      A request for the weather has the shape {"name": "get_weather", "parameters": {"city": "Paris"}},
      and I have not sent one.
