// LangChain.js's `createAgent` as a loop under test:
//
//   npm install
//   loopcheck run --command "node loop.mjs"

import { ChatOpenAICompletions } from "@langchain/openai";
import { createAgent, tool } from "langchain";
import { runTool, serve, versionsOf } from "../protocol.mjs";

// Any one of these would send traces to LangSmith.
for (const name of Object.keys(process.env)) {
  if (/^LANG(SMITH|CHAIN)_TRACING/.test(name)) delete process.env[name];
}

// To estimate a stream's usage, the model would download a tokenizer.
class OfflineModel extends ChatOpenAICompletions {
  async getNumTokens() {
    return 0;
  }
}

async function run(task) {
  const agent = createAgent({
    model: new OfflineModel({
      configuration: { baseURL: task.base_url },
      apiKey: task.api_key,
      model: task.model,
      streaming: true,
    }),
    systemPrompt: task.system ?? undefined,
    tools: task.tools.map(typedTool),
  });
  const limits = {
    recursionLimit: 2 * task.max_turns, // a step for the model, one for its tools
    timeout: Math.round(task.timeout * 1000),
  };
  const { messages } = await agent.invoke({ messages: task.messages }, limits);
  return messages.at(-1).text;
}

function typedTool(spec) {
  const { name, description, parameters: schema } = spec; // which LangChain validates against
  return tool((input) => runTool(spec, input), { name, description, schema });
}

const versions = versionsOf("langchain", "@langchain/core", "@langchain/openai");
await serve({ name: "langchain-js", supports: ["history"], versions }, run);
