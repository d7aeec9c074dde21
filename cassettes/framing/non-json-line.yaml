loopcheck: 1
id: framing/non-json-line
title: A `data:` line is not JSON
tier: hostile
fault: junk
since: 1
why: >-
  Proxies write their own notices into a stream. The notice must not become part of the answer, and
  the text after it must not be lost in silence.
source: synthetic
dialects: [openai-chat]
turns:
  - events:
      - upstream is warming up
      - delta: {role: assistant, content: "It is sunny "}
      - delta: {content: in Paris.}
      - finish: stop
      - "[DONE]"
    means: {say: It is sunny in Paris.}
