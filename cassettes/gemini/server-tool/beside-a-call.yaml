loopcheck: 1
id: gemini/server-tool/beside-a-call
title: The server runs code, then asks for a call
tier: spec
fault: server-tool
since: 1
why: >-
  Parts that are neither text nor a call must not break the turn, or get a result.
source: https://ai.google.dev/api/generate-content
dialects: [gemini]
server_tools:
  - {codeExecution: {}}
turns:
  - events:
      - delta: [{executableCode: {language: PYTHON, code: "print(6 * 7)"}}]
      - delta: [{codeExecutionResult: {outcome: OUTCOME_OK, output: "42\n"}}]
      - {delta: [{functionCall: {name: get_weather, args: {city: Oslo}}}], finish: STOP}
    means:
      calls:
        - {name: get_weather, arguments: {city: Oslo}}
  - say: All done.
