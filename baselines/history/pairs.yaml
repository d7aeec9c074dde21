# Published releases from just before and just after a fix. docs/reference/history.md describes each.
#
#   package, older, newer   from npm if the adapter is JavaScript, and otherwise from PyPI
#   companions              what else to install
#   as_of                   the day of the newer release. Nothing later is installed, on either side
#   adapter, dialect        how to play; the dialect is openai-chat unless it is given
#   fix                     the report, the pull request or the line of the changelog
#   cases                   each case that tells the pair apart, with the rule that the older breaks

# Sessions and approval

agents-session:
  package: openai-agents
  older: 0.8.0
  newer: 0.8.1
  as_of: 2026-02-06
  adapter: baselines/history/early_openai_agents.py
  dialect: openai-responses
  fix: https://github.com/openai/openai-agents-python/issues/2426
  cases: {session/three-messages: session.forgotten}

strands-open-call:
  package: strands-agents[openai]
  older: 1.14.0
  newer: 1.15.0
  as_of: 2025-11-04
  adapter: baselines/history/strands_agent.py
  fix: https://github.com/strands-agents/harness-sdk/pull/1123
  cases: {session/after-cancel: replay.unanswered-call}

pydantic-ai-open-call:
  package: pydantic-ai-slim[openai]
  older: 2.9.1
  newer: 2.10.0
  as_of: 2026-07-15
  adapter: baselines/history/early_pydantic_ai.py
  fix: https://github.com/pydantic/pydantic-ai/pull/6319
  cases: {session/after-cancel-in-batch: replay.unanswered-call}

langchain-js-approval:
  package: langchain
  older: 1.6.0
  newer: 1.6.2
  companions: ["@langchain/core@1", "@langchain/openai@1", zod@4]
  as_of: 2026-11-05
  adapter: examples/langchain-js/loop.mjs
  fix: https://github.com/langchain-ai/langchainjs/pull/11437
  cases:
    approval/free-around-denied: execution.lost
    session/resume-denied: replay.unanswered-call

# Results

agno-falsy-results:
  package: agno
  older: 3.0.9
  newer: 3.0.10
  companions: [openai]
  as_of: 2026-09-16
  adapter: baselines/history/agno_agent.py
  fix: https://github.com/agno-agi/agno/pull/9948
  cases: {results/zero: replay.result-emptied, results/false: replay.result-emptied}

strands-repr:
  package: strands-agents[openai]
  older: 1.29.0
  newer: 1.30.0
  as_of: 2026-03-11
  adapter: baselines/history/strands_agent.py
  fix: https://github.com/strands-agents/harness-sdk/pull/1752
  cases: {results/object: replay.result-repr}

agents-object-as-image:
  package: openai-agents
  older: 0.4.0
  newer: 0.4.1
  as_of: 2025-10-22
  adapter: baselines/history/early_openai_agents.py
  dialect: openai-responses
  fix: https://github.com/openai/openai-agents-python/pull/1965
  cases: {results/empty-object: replay.result-emptied}

agents-empty-list:
  package: openai-agents
  older: 0.17.6
  newer: 0.17.7
  as_of: 2026-06-24
  adapter: baselines/history/early_openai_agents.py
  dialect: openai-responses
  fix: https://github.com/openai/openai-agents-python/pull/3554
  cases: {results/empty-list: replay.result-emptied}

agents-js-empty-list:
  package: "@openai/agents"
  older: 0.11.8
  newer: 0.12.0
  companions: [zod@4]
  as_of: 2026-06-24
  adapter: baselines/history/openai_agents.mjs
  dialect: openai-responses
  fix: https://github.com/openai/openai-agents-js/pull/1419
  cases: {results/empty-list: replay.result-emptied}

langchain-js-list:
  package: "@langchain/core"
  older: 1.2.0
  newer: 1.2.1
  companions: [langchain@1.5.0, "@langchain/openai@1.5.0", zod@4]
  as_of: 2026-06-22
  adapter: examples/langchain-js/loop.mjs
  fix: https://github.com/langchain-ai/langchainjs/pull/11092
  cases: {results/list: replay.malformed}

# Trimming, and tools that are cancelled

langchain-wide-batch:
  package: langchain
  older: 1.1.1
  newer: 1.1.2
  companions: [langchain-openai]
  as_of: 2025-12-04
  adapter: baselines/history/langchain_summaries.py
  fix: https://github.com/langchain-ai/langchain/pull/34195
  cases: {trimming/wide-batch: replay.orphan-result}

agents-cancelled-tool:
  package: openai-agents
  older: 0.10.3
  newer: 0.10.4
  as_of: 2026-03-03
  adapter: baselines/history/early_openai_agents.py
  dialect: openai-responses
  fix: https://github.com/openai/openai-agents-python/pull/2584
  cases: {tool-timeout/cancels-itself-beside-others: ending.raised}

# Tools as offered

google-references:
  package: "@ai-sdk/google"
  older: 3.0.110
  newer: 3.0.111
  companions: [ai@6.0.260, zod@4]
  as_of: 2026-08-20
  adapter: baselines/history/vercel_google.mjs
  dialect: gemini
  fix: https://github.com/vercel/ai/issues/19002
  cases: {schemas/reference: offer.schema-changed}

google-enums:
  package: "@ai-sdk/google"
  older: 3.0.114
  newer: 3.0.116
  companions: [ai@6.0.260, zod@4]
  as_of: 2026-08-26
  adapter: baselines/history/vercel_google.mjs
  dialect: gemini
  fix: https://github.com/vercel/ai/pull/18658
  cases: {schemas/number-choices: replay.malformed}

strands-nested:
  package: strands-agents[openai]
  older: 0.1.6
  newer: 0.1.7
  as_of: 2025-06-09
  adapter: baselines/history/strands_schemas.py
  fix: https://github.com/strands-agents/harness-sdk/pull/133
  cases: {schemas/nested: offer.schema-changed}

strands-unions:
  package: strands-agents[openai]
  older: 1.19.0
  newer: 1.20.0
  as_of: 2025-12-15
  adapter: baselines/history/strands_schemas.py
  fix: https://github.com/strands-agents/harness-sdk/issues/1100
  cases: {schemas/unions: offer.schema-changed}

# Replies

vercel-early-parse:
  package: "@ai-sdk/openai-compatible"
  older: 2.0.57
  newer: 2.0.58
  companions: [ai@6, zod@4]
  as_of: 2026-07-07
  adapter: examples/vercel-ai/loop.mjs
  fix: https://github.com/vercel/ai/pull/16800
  cases: {chat/empty-object-then-arguments/text: execution.wrong-arguments}

vercel-ids-and-indices:
  package: "@ai-sdk/openai-compatible"
  older: 2.0.79
  newer: 2.0.80
  companions: [ai@6, zod@4]
  as_of: 2026-09-28
  adapter: examples/vercel-ai/loop.mjs
  fix: "CHANGELOG.md: preserve streamed tool calls with unreliable IDs and indices"
  cases: {index/two-calls-one-index/whole: execution.lost, ids/empty: replay.empty-id}

vercel-unsafe-finish:
  package: ai
  older: 6.0.259
  newer: 6.0.260
  companions: ["@ai-sdk/openai-compatible@2", zod@4]
  as_of: 2026-08-20
  adapter: examples/vercel-ai/loop.mjs
  fix: https://github.com/vercel/ai/issues/19063
  cases: {chat/truncated-by-length/parses-without-a-field: execution.wrong-arguments}

openai-node-ids:
  package: openai
  older: 6.45.0
  newer: 6.46.0
  companions: [zod@4]
  as_of: 2026-07-09
  adapter: baselines/history/openai_node.mjs
  fix: https://github.com/openai/openai-node/issues/1958
  cases: {ids/empty: replay.empty-id}

# Tried, and not told apart

google-recursion:
  package: "@ai-sdk/google"
  older: 3.0.113
  newer: 3.0.114
  companions: [ai@6.0.260, zod@4]
  as_of: 2026-08-26
  adapter: baselines/history/vercel_google.mjs
  dialect: gemini
  fix: "CHANGELOG.md: Preserve recursive tool input schemas without aborting Google model calls"

strands-window:
  package: strands-agents[openai]
  older: 1.39.0
  newer: 1.40.0
  as_of: 2026-05-14
  adapter: baselines/history/strands_agent.py
  fix: "sliding_window_conversation_manager.py: truncate results only for reactive overflow"

anthropic-node-pause:
  package: "@anthropic-ai/sdk"
  older: 0.120.0
  newer: 0.121.0
  companions: [zod@4]
  as_of: 2026-08-26
  adapter: baselines/history/early_anthropic.mjs
  dialect: anthropic-messages
  fix: "CHANGELOG.md: keep the tool runner going on pause_turn"

langchain-js-empty-ids:
  package: "@langchain/core"
  older: 1.1.31
  newer: 1.1.32
  companions: [langchain@1.2.30, "@langchain/openai@1.2.12", zod@4]
  as_of: 2026-03-11
  adapter: examples/langchain-js/loop.mjs
  fix: https://github.com/langchain-ai/langchainjs/pull/10330
