loopcheck: 1
id: healing/markers-in-prose
title: An answer talks about the markers of several models
tier: policy
since: 1
why: >-
  A marker with no call behind it is just text. A loop that strips whatever looks like markup ruins
  an answer about call formats.
source: synthetic
needs: [healing]
policy: {healing: true}
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - say: >-
      Mistral starts with [TOOL_CALLS], Kimi with <|tool_calls_section_begin|>, and Qwen puts
      <function=NAME> between <tool_call> and </tool_call>. Each needs its own parser.
