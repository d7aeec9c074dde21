loopcheck: 1
id: session/signed-call
title: A call carries Gemini's signature in Chat Completions, and the user goes on
tier: spec
since: 3
why: >-
  A store that keeps a call as its id, name and arguments loses the signature that the loop sends
  within a run, and the provider refuses the next message.
source: https://github.com/openclaw/openclaw/issues/120596
dialects: [openai-chat]
needs: [session]
prompt: What is the weather in Oslo?
turns:
  - events:
      - delta:
          role: assistant
          tool_calls:
            - index: 0
              id: call_oslo
              type: function
              function: {name: weather, arguments: '{"city": "Oslo"}'}
              extra_content: {google: {thought_signature: c2lnbmVkIGZvciBPc2xv}}
      - finish: tool_calls
      - "[DONE]"
    means: {calls: [{name: weather, arguments: {city: Oslo}}]}
  - say: It is snowing in Oslo.
then:
  - prompt: And tomorrow?
    turns: [{say: Tomorrow will be clear and cold.}]
