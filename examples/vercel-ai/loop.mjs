// The Vercel AI SDK as a loop under test:
//
//   npm install
//   loopcheck run --command "node loop.mjs"

import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { stepCountIs, streamText, tool } from "ai";
import { z } from "zod";
import { runTool, serve, versionsOf } from "../protocol.mjs";

async function run(task) {
  const provider = createOpenAICompatible({
    // The SDK sends Gemini's signatures back only through a provider of this name.
    name: task.profile.startsWith("gemini") ? "google" : "loopcheck",
    baseURL: task.base_url,
    apiKey: task.api_key,
  });
  const result = streamText({
    model: provider(task.model),
    system: task.system ?? undefined,
    prompt: task.prompt,
    tools: Object.fromEntries(task.tools.map((spec) => [spec.name, typedTool(spec)])),
    stopWhen: stepCountIs(task.max_turns),
    timeout: Math.round(task.timeout * 1000),
  });
  // The SDK does not throw: it tells of a failure in the stream, or through the finish reason.
  const problems = [];
  for await (const part of result.fullStream) {
    if (part.type === "error") problems.push(part.error);
    if (part.type === "abort") problems.push(new Error(`aborted: ${part.reason}`));
  }
  if (problems.length > 0) throw problems[0];
  const reason = await result.finishReason;
  if (reason !== "stop") throw new Error(`the run stopped with the reason ${reason}`);
  return result.text;
}

function typedTool(spec) {
  return tool({
    description: spec.description,
    inputSchema: z.fromJSONSchema(spec.parameters),
    execute: (input) => runTool(spec, input),
  });
}

await serve({ name: "vercel-ai", versions: versionsOf("ai", "@ai-sdk/openai-compatible") }, run);
