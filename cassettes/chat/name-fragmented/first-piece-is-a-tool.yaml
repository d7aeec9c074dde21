loopcheck: 1
id: chat/name-fragmented/first-piece-is-a-tool
title: The first piece of the name is another tool
tier: field
fault: name-late
since: 1
why: >-
  Settling on a name as soon as it matches a declared tool runs the wrong one, with no error.
source: https://github.com/ankit373/hydra/pull/958
dialects: [openai-chat]
tools:
  - {name: search, takes: {query: string}}
  - {name: search_mail, takes: {query: string}}
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: search, arguments: ""}}]}
      - delta: {tool_calls: [{index: 0, function: {name: "_mail"}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: '{"query":"tide tables"}'}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: search_mail, arguments: {query: tide tables}}
  - say: All done.
