// LangChain.js's `createAgent`, with the middleware that pauses a run for approval.

import { Command, MemorySaver } from "@langchain/langgraph";
import { ChatOpenAICompletions } from "@langchain/openai";
import { createAgent, humanInTheLoopMiddleware, tool } from "langchain";
import { runTool, serve, versionsOf } from "../../examples/protocol.mjs";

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
  const interruptOn = Object.fromEntries((task.policy.approval ?? []).map((name) => [name, true]));
  const agent = createAgent({
    model: new OfflineModel({
      configuration: { baseURL: task.base_url },
      apiKey: task.api_key,
      model: task.model,
      streaming: true,
    }),
    systemPrompt: task.system ?? undefined,
    tools: task.tools.map(typedTool),
    middleware: [humanInTheLoopMiddleware({ interruptOn })],
    checkpointer: new MemorySaver(),
  });
  const settings = {
    configurable: { thread_id: "loopcheck" },
    recursionLimit: 3 * task.max_turns, // a step each for the model, the middleware and the tools
    timeout: Math.round(task.timeout * 1000),
  };
  let state = await agent.invoke({ messages: task.messages }, settings);
  while (state.__interrupt__) {
    const decisions = [];
    for (const call of state.__interrupt__[0].value.actionRequests) {
      decisions.push(await decisionOn(call, task));
    }
    state = await agent.invoke(new Command({ resume: { decisions } }), settings);
  }
  return state.messages.at(-1).text;
}

async function decisionOn({ name, args }, task) {
  const body = JSON.stringify({ name, arguments: args });
  const { allowed } = await (await fetch(task.approve, { method: "POST", body })).json();
  return { type: allowed ? "approve" : "reject" };
}

function typedTool(spec) {
  const { name, description, parameters: schema } = spec;
  return tool((input) => runTool(spec, input), { name, description, schema });
}

const versions = versionsOf("langchain", "@langchain/core");
await serve({ name: "langchain-approval", supports: ["approval", "history"], versions }, run);
