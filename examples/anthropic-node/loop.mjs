// The tool runner of Anthropic's TypeScript SDK as a loop under test:
//
//   npm install
//   loopcheck run --command "node loop.mjs"

import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { z } from "zod";
import { runTool, serve, versionsOf } from "../protocol.mjs";

async function run(task) {
  const { shared, memory } = task;
  shared.client ??= new Anthropic({ baseURL: task.base_url, apiKey: task.api_key });
  memory.thread ??= shared.client.beta.messages.thread({
    model: task.model,
    max_tokens: 1024,
    system: task.system ?? undefined,
    tools: task.tools.map(typedTool),
    unsupportedRequestBehavior: "continue_unthreaded", // as `messages.toolRunner` has it
  });
  memory.thread.append(...task.messages);
  const runner = memory.thread.toolRunner(
    { max_iterations: task.max_turns, stream: true },
    { signal: task.stop },
  );
  for await (const stream of runner) stream.on("text", task.show);
  const message = await runner.done();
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
    supports: ["history", "notes", "cancel", "session", "concurrent", "hold-limit"],
    versions: versionsOf("@anthropic-ai/sdk"),
  },
  run,
);
