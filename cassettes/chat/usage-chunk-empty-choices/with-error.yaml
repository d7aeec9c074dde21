loopcheck: 1
id: chat/usage-chunk-empty-choices/with-error
title: The usage chunk also carries an error
tier: hostile
fault: provider-error
since: 1
why: >-
  Skipping every chunk that has no choices skips the only sign that the answer is incomplete.
source: https://github.com/datawhalechina/hello-agents/pull/377
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: "It is safe "}
      - data: {id: chatcmpl-loopcheck0, object: chat.completion.chunk, created: 1700000000, model: loopcheck, choices: [], usage: {prompt_tokens: 20, completion_tokens: 3, total_tokens: 23}, error: {code: 502, message: The upstream closed the connection.}}
      - "[DONE]"
    means:
      say: It is safe only at low tide.
      fails: true
