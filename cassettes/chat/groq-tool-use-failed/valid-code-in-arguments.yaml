loopcheck: 1
id: chat/groq-tool-use-failed/valid-code-in-arguments
title: A call searches a log for tool_use_failed
tier: spec
since: 2
why: >-
  Looking for the code anywhere in an event, since it will not parse as a number, reports a failure
  that the model only mentioned.
source: synthetic
turns:
  - calls:
      - {name: search_logs, arguments: {code: tool_use_failed, show: failed_generation}}
    fragment: 80
  - say: All done.
