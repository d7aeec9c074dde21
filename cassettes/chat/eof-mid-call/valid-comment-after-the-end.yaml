loopcheck: 1
id: chat/eof-mid-call/valid-comment-after-the-end
title: A keep-alive comment follows [DONE]
tier: spec
fault: comments
since: 2
why: >-
  A gateway's timer can fire once more before it closes the body. Detecting a cut by whether the
  last line is the end marker refuses a whole call.
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
      - raw: ": ping\n\n"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
