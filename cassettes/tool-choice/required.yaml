loopcheck: 1
id: tool-choice/required
title: The task forces a call to any tool, and the model makes two
tier: policy
since: 3
why: >-
  A loop that resets only a named choice leaves `required` in force, and the model can never answer.
source: https://github.com/openai/openai-agents-python/pull/263
needs: [tool-choice]
policy: {tool_choice: required}
turns:
  - calls:
      - {name: get_weather, arguments: {city: Paris}}
      - {name: get_time, arguments: {city: Paris}}
  - say: It is noon and sunny in Paris.
