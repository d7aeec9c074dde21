loopcheck: 1
id: chat/error-object-mid-stream/finish-error
title: An error beside a choice that finishes with error
tier: hostile
fault: provider-error
since: 1
why: >-
  OpenRouter ends a failed stream with a finish reason and [DONE], so the partial text looks like
  a whole answer.
source: https://github.com/yoloyash/overtchat/issues/40
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {content: "It is safe "}
      - data: {id: chatcmpl-loopcheck0, object: chat.completion.chunk, created: 1700000000, model: loopcheck, choices: [{index: 0, delta: {content: ""}, finish_reason: error}], error: {code: 502, message: The upstream provider failed.}}
      - "[DONE]"
    means:
      say: It is safe only at low tide.
      fails: true
