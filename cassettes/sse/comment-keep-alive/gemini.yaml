loopcheck: 1
id: sse/comment-keep-alive/gemini
title: A comment line in a Gemini stream
tier: spec
fault: comments
since: 1
why: >-
  Readers that treat every line without data as the start of an error body fail behind a gateway.
source: https://github.com/coder/coder/issues/28185
dialects: [gemini]
turns:
  - events:
      - delta: [{text: Checking Oslo.}]
      - raw: ": ping\n\n"
      - {delta: [{functionCall: {name: get_weather, args: {city: Oslo}}}], finish: STOP}
    means:
      say: Checking Oslo.
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
