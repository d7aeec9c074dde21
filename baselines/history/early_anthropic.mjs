// The tool runner of Anthropic's TypeScript SDK, for releases that have no threads.

import Anthropic from "@anthropic-ai/sdk";
import { betaTool } from "@anthropic-ai/sdk/helpers/beta/json-schema";
import { runTool, serve, versionsOf } from "../../examples/protocol.mjs";

async function run(task) {
  const client = new Anthropic({ baseURL: task.base_url, apiKey: task.api_key });
  const message = await client.beta.messages.toolRunner(
    {
      model: task.model,
      max_tokens: 1024,
      system: task.system ?? undefined,
      messages: task.messages,
      tools: [...task.tools.map(declared), ...task.server_tools],
      max_iterations: task.max_turns,
      stream: true,
    },
    { signal: AbortSignal.timeout(Math.round(task.timeout * 1000)) },
  );
  // The runner does not throw when it gives up: it says so through the stop reason.
  if (!["end_turn", "stop_sequence"].includes(message.stop_reason)) {
    throw new Error(`the runner stopped with the reason ${message.stop_reason}`);
  }
  return message.content.map((block) => (block.type === "text" ? block.text : "")).join("");
}

function declared(spec) {
  const { name, description, parameters: inputSchema } = spec;
  return betaTool({ name, description, inputSchema, run: (input) => runTool(spec, input) });
}

const versions = versionsOf("@anthropic-ai/sdk");
await serve({ name: "anthropic-node", dialects: ["anthropic-messages"], versions }, run);
