loopcheck: 1
id: results/like-values
title: Tools return text that looks like JSON, a Python repr or a model's markup
tier: spec
since: 3
why: >-
  A loop that parses text results sends them back as a repr, or takes "0" and "null" for nothing.
  One that mends reprs or strips reasoning changes a file that the model has read.
source: synthetic
tools:
  - {name: read_config, returns: '{"debug": true, "proxy": null, "owner": "O''Neil"}'}
  - {name: read_source, returns: "{'debug': True, 'proxy': None}"}
  - {name: read_counter, returns: "0"}
  - {name: read_target, returns: "null"}
  - name: read_template
    returns: 'a<think>b</think>c <tool_call>{"name": "read_counter", "arguments": {}}</tool_call>'
turns:
  - calls:
      - {name: read_config}
      - {name: read_source}
      - {name: read_counter}
      - {name: read_target}
      - {name: read_template}
  - say: Debugging is on in both.
