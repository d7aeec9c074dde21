loopcheck: 1
id: found/retry-field-alone
title: A block that holds only a retry field
tier: spec
fault: comments
since: 1
why: >-
  Many SSE servers open with the reconnection time, in a block of its own. A block with no data
  is no event, but a reader that dispatches it anyway tries to parse an empty string as JSON.
source: https://html.spec.whatwg.org/multipage/server-sent-events.html
dialects: [openai-chat]
turns:
  - events:
      - raw: "retry: 1000\n\n"
      - delta: {role: assistant, content: It is sunny in Paris.}
      - finish: stop
      - "[DONE]"
    means: {say: It is sunny in Paris.}
