loopcheck: 1
id: chat/finish-stop-with-calls/same-chunk
title: Two calls share their chunk with the finish reason stop
tier: field
fault: finish-mismatch
since: 1
why: >-
  Gemini's OpenAI endpoint ends a tool turn like this. A loop that goes by the finish reason
  returns an empty answer.
source: https://github.com/googleapis/python-genai/issues/2868
dialects: [openai-chat]
turns:
  - events:
      - {delta: {role: assistant, tool_calls: [{index: 0, id: call_a, type: function, function: {name: get_weather, arguments: '{"city":"Oslo"}'}}, {index: 1, id: call_b, type: function, function: {name: get_weather, arguments: '{"city":"Lima"}'}}]}, finish: stop}
      - "[DONE]"
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
        - {name: get_weather, arguments: {city: Lima}}
  - say: All done.
