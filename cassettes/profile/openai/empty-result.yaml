loopcheck: 1
id: profile/openai/empty-result
title: A tool returns nothing, on OpenAI
tier: spec
since: 1
why: >-
  A serialiser that leaves out empty fields sends a result with no content, which OpenAI rejects.
source: https://github.com/langchain-ai/langchainjs/issues/4153
dialects: [openai-chat, openai-responses]
profile: openai
tools:
  - {name: clear_cache, takes: {}, returns: ""}
turns:
  - calls: [{name: clear_cache}]
  - say: The cache is clear.
