loopcheck: 1
id: gemini/nameless-continuation-parts/args-follow-name
title: A part with the name, then a part with the arguments
tier: field
fault: field-missing
since: 1
why: >-
  Read as two calls, the first runs on its defaults and the second has no name.
source: https://github.com/smallmain/vscode-unify-chat-provider/issues/48
dialects: [gemini]
tools:
  - {name: delete_logs, takes: {older_than_days: "integer?"}}
turns:
  - events:
      - delta: [{functionCall: {name: delete_logs, args: {}}}]
      - {delta: [{functionCall: {args: {older_than_days: 30}}}], finish: STOP}
    means:
      calls:
        - {name: delete_logs, arguments: {older_than_days: 30}}
  - say: All done.
