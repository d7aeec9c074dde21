// openai-node's `runTools`, without streaming.

import OpenAI from "openai";
import { runTool, serve, versionsOf } from "../../examples/protocol.mjs";

async function run(task) {
  const client = new OpenAI({ baseURL: task.base_url, apiKey: task.api_key });
  const system = task.system ? [{ role: "system", content: task.system }] : [];
  const runner = client.chat.completions.runTools(
    {
      model: task.model,
      messages: [...system, ...task.messages],
      tools: task.tools.map(declared),
    },
    {
      maxChatCompletions: task.max_turns,
      signal: AbortSignal.timeout(Math.round(task.timeout * 1000)),
    },
  );
  const { message, finish_reason: reason } = (await runner.finalChatCompletion()).choices[0];
  // The runner does not throw when it gives up: it hands over the finish reason.
  if (reason !== "stop") throw new Error(`the runner stopped with the reason ${reason}`);
  return message.content ?? "";
}

function declared(spec) {
  const { name, description, parameters } = spec;
  const run = (input) => runTool(spec, input);
  return {
    type: "function",
    function: { name, description, parameters, parse: JSON.parse, function: run },
  };
}

await serve({ name: "openai-node", versions: versionsOf("openai") }, run);
