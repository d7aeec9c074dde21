loopcheck: 1
id: chat/arguments-cumulative/growing
title: Each fragment holds all the arguments so far
tier: field
fault: arguments-cumulative
since: 1
why: >-
  Joined, the snapshots are not JSON, and a fallback to an empty object runs the tool with
  nothing.
source: https://github.com/NousResearch/hermes-agent/pull/35718
dialects: [openai-chat]
turns:
  - calls:
      - {name: search, arguments: {query: tide tables}, raw: ['{"query"', '{"query":"tide', '{"query":"tide tables"}']}
  - say: All done.
