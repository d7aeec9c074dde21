// The tool runner of Anthropic's TypeScript SDK as a loop under test:
//
//   npm install
//   loopcheck run --command "node loop.mjs"

import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { z } from "zod";
import { runTool, serve, versionsOf } from "../protocol.mjs";

async function run(task) {
  const client = new Anthropic({ baseURL: task.base_url, apiKey: task.api_key });
  const message = await client.beta.messages.toolRunner(
    {
      model: task.model,
      max_tokens: 1024,
      system: task.system ?? undefined,
      messages: task.messages,
      tools: task.tools.map(typedTool),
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

function typedTool(spec) {
  return betaZodTool({
    name: spec.name,
    description: spec.description,
    inputSchema: z.fromJSONSchema(spec.parameters),
    run: (input) => runTool(spec, input),
  });
}

await serve(
  {
    name: "anthropic-node",
    dialects: ["anthropic-messages"],
    supports: ["history"],
    versions: versionsOf("@anthropic-ai/sdk"),
  },
  run,
);
