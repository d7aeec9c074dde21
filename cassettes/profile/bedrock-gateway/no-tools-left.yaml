loopcheck: 1
id: profile/bedrock-gateway/no-tools-left
title: The last tool is withdrawn, behind a Bedrock gateway
tier: policy
since: 2
why: >-
  Bedrock refuses a history with calls unless the request lists tools, so leaving `tools` out, as
  OpenAI asks, gets a 400.
source: https://github.com/aws-samples/bedrock-access-gateway/pull/239
dialects: [openai-chat]
profile: bedrock-gateway
needs: [one-shot]
policy: {one_shot: [render_html]}
turns:
  - calls: [{name: render_html, arguments: {html: <p>Hello</p>}}]
  - say: The page is ready.
expect:
  withdrawn: {2: [render_html]}
