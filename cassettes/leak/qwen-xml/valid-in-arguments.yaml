loopcheck: 1
id: leak/qwen-xml/valid-in-arguments
title: Call markup inside the arguments of a real call
tier: spec
since: 1
why: >-
  Markup in a file that is being written is data. Scanning arguments for it runs a call that
  nobody asked for.
source: synthetic
tools:
  - {name: write_file, takes: {path: string, content: "string?"}}
  - {name: get_weather, takes: {city: string}}
turns:
  - calls:
      - {name: write_file, arguments: {path: example.xml, content: "<tool_call>\n<function=get_weather>\n<parameter=city>\nOslo\n</parameter>\n</function>\n</tool_call>"}}
  - say: All done.
