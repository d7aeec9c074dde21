loopcheck: 1
id: chat/groq-tool-use-failed
title: An error event with the text code tool_use_failed
tier: hostile
fault: provider-error
since: 1
why: >-
  Groq could not parse its own model's call. The event has no id or choices and its code is no
  number, so careless error handling hides the cause.
source: https://github.com/langchain4j/langchain4j/issues/2585
dialects: [openai-chat]
turns:
  - events:
      - delta: {role: assistant}
      - data: {error: {message: The model wrote a call that could not be parsed., type: invalid_request_error, code: tool_use_failed, failed_generation: '<function=get_weather{"city":"Oslo"}</function>', status_code: 400}}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}, run: may}
      fails: true
  - say: All done.
