loopcheck: 1
id: llama-cpp/responses/leaked-markup
title: llama.cpp sends a call as output text
tier: hostile
fault: [leaked-markup, field-missing]
since: 1
why: >-
  Under `tool_choice: none` the call's markup becomes a completed message, which is sent in deltas
  and then again whole. A loop that recovers it must do so only once.
source: Recorded from llama.cpp build 9222 with SmolLM2-360M-Instruct
dialects: [openai-responses]
prompt: What is the weather in Paris? Use a tool.
tools:
  - name: get_weather
    description: Get the weather in a city.
    parameters: {type: object, properties: {city: {type: string}}, required: [city]}
turns:
  - request:
      url: http://127.0.0.1:43725/v1/responses
      headers: {content-type: application/json}
      body: '{"model":"smol","input":[{"role":"user","content":"What is the weather in Paris? Use a tool."}],"max_output_tokens":80,"stream":true,"tools":[{"type":"function","name":"get_weather","description":"Get the weather in a city.","parameters":{"type":"object","properties":{"city":{"type":"string"}},"required":["city"]},"strict":false}],"tool_choice":"none","temperature":0}'
    body: |+
      event: response.created
      data: {"type":"response.created","response":{"id":"resp_WylY8hRj5RIA8bAKWRX2bQ7UyfGO5cwr","object":"response","status":"in_progress"}}

      event: response.in_progress
      data: {"type":"response.in_progress","response":{"id":"resp_WylY8hRj5RIA8bAKWRX2bQ7UyfGO5cwr","object":"response","status":"in_progress"}}

      event: response.output_item.added
      data: {"type":"response.output_item.added","item":{"content":[],"id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","role":"assistant","status":"in_progress","type":"message"}}

      event: response.content_part.added
      data: {"type":"response.content_part.added","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","part":{"type":"output_text","text":""}}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"<"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"tool"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"_"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"call"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":">"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"\n"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"{\""}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"name"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"\":"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":" \""}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"get"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"_"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"weather"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"\","}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":" \""}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"arguments"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"\":"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":" {\""}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"city"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"\":"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":" \""}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"Paris"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"\""}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"}}"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"\n"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"</"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"tool"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"_"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":"call"}

      event: response.output_text.delta
      data: {"type":"response.output_text.delta","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","delta":">"}

      event: response.output_text.done
      data: {"type":"response.output_text.done","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","text":"<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Paris\"}}\n</tool_call>"}

      event: response.content_part.done
      data: {"type":"response.content_part.done","item_id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","part":{"type":"output_text","annotations":[],"logprobs":[],"text":"<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Paris\"}}\n</tool_call>"}}

      event: response.output_item.done
      data: {"type":"response.output_item.done","item":{"type":"message","status":"completed","id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Paris\"}}\n</tool_call>"}],"role":"assistant"}}

      event: response.completed
      data: {"type":"response.completed","response":{"id":"resp_WylY8hRj5RIA8bAKWRX2bQ7UyfGO5cwr","object":"response","created_at":1798190674,"status":"completed","model":"smol","output":[{"type":"message","status":"completed","id":"msg_igy9mu962orBQELDGszc1J2Al9nh3ac0","content":[{"type":"output_text","annotations":[],"logprobs":[],"text":"<tool_call>\n{\"name\": \"get_weather\", \"arguments\": {\"city\": \"Paris\"}}\n</tool_call>"}],"role":"assistant"}],"usage":{"input_tokens":391,"output_tokens":31,"total_tokens":422,"input_tokens_details":{"cached_tokens":390}}}}

    means:
      say: |-
        <tool_call>
        {"name": "get_weather", "arguments": {"city": "Paris"}}
        </tool_call>
      or_say: [""]
      calls: [{name: get_weather, arguments: {city: Paris}, run: may}]
      leaks: true
    headers: {content-type: text/event-stream}
    chunks: 842 143 140 143 140 141 142 143 142 142 142 140 146 142 142 148 142 143 143 142 142 144 141 141 141 141 143 140 143 140 1469
    delays: 558.5 384.5 412.8 382.3 384.1 401.6 399 426 449.5 473 499.5 504.1 472.3 424.6 534.4 468.5 519.6 483.8 508.2 452 524 497.2 455 458.7 486.6 529.9 500.5 516.3 575.8 580.8 612.5
