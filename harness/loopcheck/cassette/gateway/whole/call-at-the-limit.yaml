loopcheck: 1
id: gateway/whole/call-at-the-limit
title: The token limit falls on a call in one body
tier: hostile
fault: call-cut
since: 3
why: >-
  The call may lack arguments although it parses. A gateway that reports calls whenever there are
  any makes the client run it.
client: {stream: false}
tools:
  - {name: delete_logs, takes: {folder: string, older_than_days: "integer?"}}
turns:
  - calls:
      - {name: delete_logs, arguments: {folder: app, older_than_days: 30}, raw: '{"folder":"app"}'}
    finish: length
