loopcheck: 1
id: session/after-cut-reasoning
title: The connection breaks inside the reasoning, before its signature
tier: spec
since: 3
why: >-
  A loop that stores what it had of the reply sends thinking with no signature, and the provider
  refuses every later message.
source: synthetic
dialects: [anthropic-messages]
needs: [session]
prompt: What is the weather in Oslo?
turns:
  - think: The user wants the weather, so I should look it up.
    calls: [{name: weather, arguments: {city: Oslo}}]
  - say: It is snowing in Oslo.
then:
  - prompt: And tomorrow?
    tier: hostile
    fault: cut
    turns:
      - events:
          - data: {type: message_start, message: {id: msg_cut, type: message, role: assistant, model: loopcheck, content: [], stop_reason: null, stop_sequence: null, usage: {input_tokens: 20, output_tokens: 1}}}
          - data: {type: content_block_start, index: 0, content_block: {type: thinking, thinking: "", signature: ""}}
          - data: {type: content_block_delta, index: 0, delta: {type: thinking_delta, thinking: Tomorrow needs the forecast and}}
        ending: cut
        means: {fails: true}
  - prompt: Thanks. Is there anything else that I should know?
    turns: [{say: "No, that is everything."}]
