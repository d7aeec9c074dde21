loopcheck: 1
id: chat/arguments-as-object/several
title: One call gets its arguments as several objects
tier: hostile
fault: [arguments-not-text, arguments-invalid]
since: 1
why: >-
  How to combine them is anybody's guess. Keeping only the first writes an empty file.
source: https://github.com/can1357/oh-my-pi/pull/2082
dialects: [openai-chat]
tools:
  - {name: write_file, takes: {path: string, content: "string?"}}
turns:
  - events:
      - delta: {role: assistant}
      - delta: {tool_calls: [{index: 0, id: call_a, type: function, function: {name: write_file, arguments: {path: plan.txt}}}]}
      - delta: {tool_calls: [{index: 0, function: {arguments: {content: "Ship on Friday, unless the tests fail."}}}]}
      - finish: tool_calls
      - "[DONE]"
    means:
      calls:
        - {name: write_file, arguments: {path: plan.txt, content: "Ship on Friday, unless the tests fail."}}
  - say: All done.
