loopcheck: 1
id: gateway/no-token-limit
title: The client sets no token limit
since: 3
why: >-
  Most dialects have a default, but Anthropic rejects a request without one, so the gateway has to
  add it.
client: {max_tokens: null}
turns:
  - say: It is sunny in Paris.
