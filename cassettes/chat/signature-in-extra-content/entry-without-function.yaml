loopcheck: 1
id: chat/signature-in-extra-content/entry-without-function
title: A call's last entry has an index and a vendor's field, and no function
tier: field
fault: reasoning
since: 3
why: >-
  A loop that reads `function` from every entry crashes on this one, whether or not it has a use for the
  field.
source: https://github.com/open-webui/computer/issues/224
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Bergen"}'}}]}
      - delta: {tool_calls: [{index: 0, extra_content: {google: {thought_signature: c2lnbmVkOiB3ZWF0aGVy}}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Bergen}}
  - say: All done.
