loopcheck: 1
id: chat/error-object-mid-stream/after-a-whole-call
title: An error follows a whole call, and then comes [DONE]
tier: hostile
fault: provider-error
since: 2
why: >-
  The arguments parse and the end marker is there, so a loop that skips chunks without choices saves
  a failed turn as a finished one.
source: https://github.com/diegosouzapw/OmniRoute/pull/8210
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}]}
      - data: {error: {code: 500, message: The engine stopped.}}
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}, run: may}
      fails: true
  - say: All done.
