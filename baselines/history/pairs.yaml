google-references: {package: "@ai-sdk/google", older: 3.0.110, newer: 3.0.111, companions: [ai@6.0.260, zod@4], as_of: 2026-08-20, adapter: baselines/history/vercel_google.mjs, dialect: gemini, fix: x}
google-recursion: {package: "@ai-sdk/google", older: 3.0.113, newer: 3.0.114, companions: [ai@6.0.260, zod@4], as_of: 2026-08-26, adapter: baselines/history/vercel_google.mjs, dialect: gemini, fix: x}
google-enums: {package: "@ai-sdk/google", older: 3.0.114, newer: 3.0.116, companions: [ai@6.0.260, zod@4], as_of: 2026-08-26, adapter: baselines/history/vercel_google.mjs, dialect: gemini, fix: x}
vercel-unsafe-finish: {package: ai, older: 6.0.259, newer: 6.0.260, companions: ["@ai-sdk/openai-compatible@2", zod@4], as_of: 2026-08-20, adapter: examples/vercel-ai/loop.mjs, fix: x}
vercel-early-parse: {package: "@ai-sdk/openai-compatible", older: 2.0.57, newer: 2.0.58, companions: [ai@6, zod@4], as_of: 2026-07-07, adapter: examples/vercel-ai/loop.mjs, fix: x}
vercel-ids-and-indices: {package: "@ai-sdk/openai-compatible", older: 2.0.79, newer: 2.0.80, companions: [ai@6, zod@4], as_of: 2026-09-28, adapter: examples/vercel-ai/loop.mjs, fix: x}
openai-node-ids: {package: openai, older: 6.45.0, newer: 6.46.0, companions: [zod@4], as_of: 2026-07-09, adapter: examples/openai-node/loop.mjs, fix: x}
anthropic-node-pause: {package: "@anthropic-ai/sdk", older: 0.120.0, newer: 0.121.0, companions: [zod@4], as_of: 2026-08-26, adapter: examples/anthropic-node/loop.mjs, dialect: anthropic-messages, fix: x}
agents-js-empty-list: {package: "@openai/agents", older: 0.11.8, newer: 0.12.0, companions: [zod@4], as_of: 2026-06-24, adapter: baselines/history/openai_agents.mjs, dialect: openai-responses, fix: x}
langchain-js-list: {package: "@langchain/core", older: 1.2.0, newer: 1.2.1, companions: [langchain@1.5.0, "@langchain/openai@1.5.0", zod@4], as_of: 2026-06-22, adapter: examples/langchain-js/loop.mjs, fix: x}
langchain-js-empty-ids: {package: "@langchain/core", older: 1.1.31, newer: 1.1.32, companions: [langchain@1.2.30, "@langchain/openai@1.2.12", zod@4], as_of: 2026-03-11, adapter: examples/langchain-js/loop.mjs, fix: x}
langchain-js-approval: {package: langchain, older: 1.6.0, newer: 1.6.2, companions: ["@langchain/core@1", "@langchain/openai@1", zod@4], as_of: 2026-11-05, adapter: baselines/history/langchain_approval.mjs, fix: x}
agno-falsy-results: {package: agno, older: 3.0.9, newer: 3.0.10, companions: [openai], as_of: 2026-09-16, adapter: baselines/history/agno_agent.py, fix: x}
agents-object-as-image: {package: openai-agents, older: 0.4.0, newer: 0.4.1, as_of: 2025-10-22, adapter: baselines/history/early_openai_agents.py, dialect: openai-responses, fix: x}
agents-session: {package: openai-agents, older: 0.8.0, newer: 0.8.1, as_of: 2026-02-06, adapter: baselines/history/early_openai_agents.py, dialect: openai-responses, fix: x}
agents-cancelled-tool: {package: openai-agents, older: 0.10.3, newer: 0.10.4, as_of: 2026-03-03, adapter: baselines/history/early_openai_agents.py, dialect: openai-responses, fix: x}
agents-empty-list: {package: openai-agents, older: 0.17.6, newer: 0.17.7, as_of: 2026-06-24, adapter: baselines/history/early_openai_agents.py, dialect: openai-responses, fix: x}
strands-nested: {package: "strands-agents[openai]", older: 0.1.6, newer: 0.1.7, as_of: 2025-06-09, adapter: baselines/history/strands_schemas.py, fix: x}
strands-unions: {package: "strands-agents[openai]", older: 1.19.0, newer: 1.20.0, as_of: 2025-12-15, adapter: baselines/history/strands_schemas.py, fix: x}
strands-open-call: {package: "strands-agents[openai]", older: 1.14.0, newer: 1.15.0, as_of: 2025-11-04, adapter: baselines/history/strands_agent.py, fix: x}
strands-repr: {package: "strands-agents[openai]", older: 1.29.0, newer: 1.30.0, as_of: 2026-03-11, adapter: baselines/history/strands_agent.py, fix: x}
strands-window: {package: "strands-agents[openai]", older: 1.39.0, newer: 1.40.0, as_of: 2026-05-14, adapter: baselines/history/strands_agent.py, fix: x}
pydantic-ai-open-call: {package: "pydantic-ai-slim[openai]", older: 2.9.1, newer: 2.10.0, as_of: 2026-07-15, adapter: baselines/history/early_pydantic_ai.py, fix: x}
langchain-wide-round: {package: langchain, older: 1.1.1, newer: 1.1.2, companions: [langchain-openai], as_of: 2025-12-05, adapter: baselines/history/langchain_summaries.py, fix: x}
