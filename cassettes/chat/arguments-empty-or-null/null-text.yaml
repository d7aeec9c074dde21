loopcheck: 1
id: chat/arguments-empty-or-null/null-text
title: A call without parameters has the text null for arguments
tier: field
fault: arguments-empty
since: 1
why: >-
  Groq sends this. It parses, but not to an object, so the tool is handed None.
source: https://github.com/langchain-ai/langchain/pull/34242
dialects: [openai-chat]
turns:
  - calls:
      - {name: get_time, raw: "null"}
  - say: All done.
