loopcheck: 1
id: gateway/call-and-limit-in-one-chunk
title: Gemini sends a call and `MAX_TOKENS` in one chunk
tier: hostile
fault: call-cut
since: 3
why: >-
  The call may lack arguments. A gateway that reports calls whenever a chunk has any makes the
  client run it.
dialects: [gemini]
client: {}
tools:
  - {name: delete_logs, takes: {folder: string, older_than_days: "integer?"}}
turns:
  - events:
      - {delta: [{functionCall: {name: delete_logs, args: {folder: app}}}], finish: MAX_TOKENS}
    means:
      calls: [{name: delete_logs, arguments: {folder: app, older_than_days: 30}, run: never}]
