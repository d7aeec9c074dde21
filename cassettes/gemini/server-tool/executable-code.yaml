loopcheck: 1
id: gemini/server-tool/executable-code
title: The server runs code before it answers
tier: spec
fault: server-tool
since: 1
why: >-
  The code and its output are parts of their own. They are not the answer, and not for the loop to
  run.
source: https://ai.google.dev/api/generate-content
dialects: [gemini]
tools:
  - {name: code_execution, takes: {code: string}}
server_tools:
  - {codeExecution: {}}
turns:
  - events:
      - delta: [{executableCode: {language: PYTHON, code: "print(6 * 7)"}}]
      - delta: [{codeExecutionResult: {outcome: OUTCOME_OK, output: "42\n"}}]
      - {delta: [{text: The product is 42.}], finish: STOP}
    means:
      say: The product is 42.
