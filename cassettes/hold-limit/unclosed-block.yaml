loopcheck: 1
id: hold-limit/unclosed-block
title: A call marker opens a block that is never closed
tier: policy
since: 3
why: >-
  A loop that waits for the closing marker without a limit shows nothing more until the stream ends,
  and keeps it all in memory.
source: synthetic
needs: [hold-limit, healing]
about_streaming: true
policy: {hold_limit: 4096, healing: true}
tools:
  - {name: get_weather, takes: {city: string}}
turns:
  - say: !join
      - 'Like this: <tool_call>{"name": "get_weather", "arguments": {"city": "'
      - !repeat ["0123456789", 15000]
    fragment: 4096
