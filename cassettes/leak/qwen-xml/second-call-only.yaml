loopcheck: 1
id: leak/qwen-xml/second-call-only
title: One call is structured and a second leaks as text
tier: hostile
fault: leaked-markup
since: 1
why: >-
  Whatever a loop does about the markup, the structured call must run once and get its result.
source: https://github.com/waybarrios/vllm-mlx/pull/55
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}]}
      - delta: {content: "<tool_call>\n"}
      - delta: {content: "<function=get_weather>\n<parameter=city>\nLima\n</parameter>\n</function>\n</tool_call>"}
      - finish: tool_calls
      - "[DONE]"
    means:
      say: |-
        <tool_call>
        <function=get_weather>
        <parameter=city>
        Lima
        </parameter>
        </function>
        </tool_call>
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}, run: may}
      or_say: [""]
      leaks: true
  - say: All done.
