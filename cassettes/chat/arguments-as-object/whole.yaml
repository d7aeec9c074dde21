loopcheck: 1
id: chat/arguments-as-object/whole
title: The arguments are an object, not JSON text
tier: field
fault: arguments-not-text
since: 1
why: >-
  Appending or parsing it raises a type error, and replaying it as an object is rejected by other
  servers.
source: https://github.com/ggml-org/llama.cpp/issues/20198
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: {city: Oslo}}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
