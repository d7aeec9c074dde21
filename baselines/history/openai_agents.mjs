// The OpenAI Agents SDK for JavaScript, on Responses.

import { Agent, OpenAIProvider, Runner, setTracingDisabled, tool } from "@openai/agents";
import { z } from "zod";
import { runTool, serve, versionsOf } from "../../examples/protocol.mjs";

setTracingDisabled(true);

async function run(task) {
  const agent = new Agent({
    name: "assistant",
    instructions: task.system ?? undefined,
    model: task.model,
    tools: task.tools.map(typedTool),
  });
  const modelProvider = new OpenAIProvider({ baseURL: task.base_url, apiKey: task.api_key });
  const result = await new Runner({ modelProvider }).run(agent, task.prompt, {
    stream: true,
    maxTurns: task.max_turns,
    signal: AbortSignal.timeout(Math.round(task.timeout * 1000)),
  });
  for await (const _ of result);
  await result.completed;
  if (result.cancelled) throw new Error("the run was aborted");
  return result.finalOutput;
}

function typedTool(spec) {
  return tool({
    name: spec.name,
    description: spec.description,
    parameters: z.fromJSONSchema(spec.parameters),
    execute: (input) => runTool(spec, input),
  });
}

await serve(
  {
    name: "openai-agents-js",
    dialects: ["openai-responses"],
    supports: ["rich-results"],
    versions: versionsOf("@openai/agents"),
  },
  run,
);
