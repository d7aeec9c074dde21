loopcheck: 1
id: chat/reasoning-details-fragments/text-then-signature
title: Reasoning details come in pieces, with the signature last
tier: field
fault: reasoning
since: 1
why: >-
  The signature covers the joined text. Replayed as separate entries, the pieces fail
  verification.
source: https://github.com/agno-agi/agno/pull/5802
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {reasoning_details: [{type: reasoning.text, index: 0, format: anthropic-claude-v1, text: "I need "}]}
      - delta: {reasoning_details: [{type: reasoning.text, index: 0, format: anthropic-claude-v1, text: the weather.}]}
      - delta: {reasoning_details: [{type: reasoning.text, index: 0, format: anthropic-claude-v1, signature: c2lnbmVkOiB3ZWF0aGVy}]}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
