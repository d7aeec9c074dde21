loopcheck: 1
id: profile/openai/no-tools-left
title: The last tool is withdrawn, on OpenAI
tier: policy
since: 1
why: >-
  OpenAI rejects `tools: []`, and `tool_choice` or `parallel_tool_calls` with no tools. Filtering
  the list and leaving the rest gets a 400.
source: https://github.com/openai/swarm/issues/30
dialects: [openai-chat]
profile: openai
needs: [one-shot]
policy: {one_shot: [render_html]}
turns:
  - calls: [{name: render_html, arguments: {html: <p>Hello</p>}}]
  - say: The page is ready.
