loopcheck: 1
id: sse/no-space-after-colon/anthropic
title: "No space after event: or data:"
tier: spec
fault: line-spacing
since: 1
why: >-
  Kimi's Anthropic endpoint writes fields this way. Cutting a fixed number of characters eats the
  first letter of each name.
source: https://github.com/aaif-goose/goose/issues/7928
dialects: [anthropic-messages]
turns:
  - events:
      - raw: !join ["event:message_start\n", 'data:{"type":"message_start","message":{"id":"msg_01","type":"message","role":"assistant","model":"loopcheck","content":[],"stop_reason":null,"stop_sequence":null,"usage":{"input_tokens":20,"output_tokens":1}}}', "\n\n"]
      - raw: !join ["event:content_block_start\n", 'data:{"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"toolu_a","name":"get_weather","input":{}}}', "\n\n"]
      - raw: !join ["event:content_block_delta\n", 'data:{"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"{\"city\":"}}', "\n\n"]
      - raw: !join ["event:content_block_delta\n", 'data:{"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":"\"Oslo\"}"}}', "\n\n"]
      - raw: !join ["event:content_block_stop\n", 'data:{"type":"content_block_stop","index":0}', "\n\n"]
      - raw: !join ["event:message_delta\n", 'data:{"type":"message_delta","delta":{"stop_reason":"tool_use","stop_sequence":null},"usage":{"output_tokens":9}}', "\n\n"]
      - raw: !join ["event:message_stop\n", 'data:{"type":"message_stop"}', "\n\n"]
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
