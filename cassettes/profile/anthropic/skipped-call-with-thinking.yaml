loopcheck: 1
id: profile/anthropic/skipped-call-with-thinking
title: A skipped call follows signed thinking, on Anthropic
tier: policy
fault: reasoning
since: 1
why: >-
  The latest turn's thinking must come back intact and in place, so a loop cannot tidy a skipped
  call away by rebuilding the message.
source: https://github.com/anthropics/claude-code/issues/63277
dialects: [anthropic-messages]
profile: anthropic
needs: [dedupe]
policy: {dedupe: true}
turns:
  - think: The tide tables will have it.
    calls: [{name: search, arguments: {query: tide tables}}]
  - think: I should look once more, and open the first result.
    calls:
      - {name: search, arguments: {query: tide tables}, run: never}
      - {name: open_page, arguments: {result: 1}}
  - say: High tide is at six.
