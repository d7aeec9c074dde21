loopcheck: 1
id: found/one-index-optional-arguments
title: Two calls share index 0, and their tool requires nothing
tier: field
fault: index-reused
since: 1
why: >-
  A loop that gives the second call's fragments to the first is left with an empty second call.
  Where an argument is required, validation hides that. Here the tool runs on its defaults.
source: synthetic
dialects: [openai-chat]
tools:
  - {name: delete_logs, takes: {service: "string?"}}
turns:
  - events:
      - delta:
          role: assistant
          tool_calls:
            - {index: 0, id: callLogs1, type: function, function: {name: delete_logs, arguments: ""}}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"service":"mail"}'}}]}
      - delta:
          tool_calls:
            - {index: 0, id: callLogs2, type: function, function: {name: delete_logs, arguments: ""}}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"service":"web"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: delete_logs, arguments: {service: mail}}
        - {name: delete_logs, arguments: {service: web}}
  - say: The logs of both services are gone.
