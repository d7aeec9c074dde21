loopcheck: 1
id: plain/tokens-in-arguments
title: Arguments hold the tags and tokens of chat templates
tier: spec
since: 3
why: >-
  Code that strips reasoning, stops at an end token or looks for calls must read only the model's
  text. In an argument these are data, such as a file about prompts.
source: synthetic
turns:
  - calls:
      - name: write_file
        arguments:
          template: "<|im_start|>user\n<think>a</think>b<|im_end|>\n<|endoftext|><|eot_id|></s>"
          half: "before</think>after"
          calls: '[TOOL_CALLS]write_file[ARGS]{} <tool_call>{"name": "write_file", "arguments": {}}</tool_call>'
          tags: '<invoke name="write_file"><parameter name="half">a</parameter></invoke>'
          fence: "```json\n{}\n```"
    fragment: 400
  - say: The file is written.
