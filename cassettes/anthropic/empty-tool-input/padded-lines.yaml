loopcheck: 1
id: anthropic/empty-tool-input/padded-lines
title: Events are padded with spaces
tier: spec
fault: [line-spacing, empty-tool-input]
since: 1
why: >-
  The API pads its JSON lines, so code that matches their exact text misses them.
source: https://github.com/tidyverse/ellmer/issues/228
dialects: [anthropic-messages]
turns:
  - events:
      - raw: !join ["event: message_start\n", 'data: {"type":"message_start","message":{"id":"msg_01","type":"message","role":"assistant","model":"loopcheck","content":[],"stop_reason":null,"stop_sequence":null,"usage":{"input_tokens":20,"output_tokens":1}}  }   ', "\n\n"]
      - raw: !join ["event: content_block_start\n", 'data: {"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"toolu_a","name":"get_time","input":{}}   }    ', "\n\n"]
      - raw: !join ["event: content_block_delta\n", 'data: {"type":"content_block_delta","index":0,"delta":{"type":"input_json_delta","partial_json":""}    }   ', "\n\n"]
      - raw: !join ["event: content_block_stop\n", 'data: {"type":"content_block_stop","index":0  }    ', "\n\n"]
      - raw: !join ["event: message_delta\n", 'data: {"type":"message_delta","delta":{"stop_reason":"tool_use","stop_sequence":null},"usage":{"output_tokens":9}   }   ', "\n\n"]
      - raw: !join ["event: message_stop\n", 'data: {"type":"message_stop"    }    ', "\n\n"]
    means:
      calls:
        - {name: get_time}
  - say: All done.
