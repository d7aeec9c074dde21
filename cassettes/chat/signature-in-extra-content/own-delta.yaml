loopcheck: 1
id: chat/signature-in-extra-content/own-delta
title: The signature arrives in an entry that holds nothing else
tier: field
fault: reasoning
since: 1
why: >-
  Skipped as empty, the signature is lost. Counted as a call, it has no name.
source: https://github.com/open-webui/computer/issues/224
dialects: [openai-chat]
profile: gemini-3
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}]}
      - delta: {tool_calls: [{index: 0, extra_content: {google: {thought_signature: c2lnbmVkOiB3ZWF0aGVy}}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
