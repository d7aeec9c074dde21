loopcheck: 1
id: gateway/whole/broken-arguments
title: A call in one body has arguments that do not parse
tier: hostile
fault: arguments-invalid
since: 3
why: >-
  Where the client's dialect takes only an object, `{}` in their place runs the tool on its
  defaults.
client: {stream: false}
dialects: [openai-chat, openai-responses]
tools:
  - {name: delete_logs, takes: {older_than_days: "integer?"}}
turns:
  - calls:
      - {name: delete_logs, arguments: {older_than_days: 30}, raw: '{older_than_days: 30', run: never}
