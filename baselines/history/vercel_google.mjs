// The Vercel AI SDK on Gemini. Its tools are declared from JSON Schema, as an MCP server's are.

import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { jsonSchema, stepCountIs, streamText, tool } from "ai";
import { runTool, serve, versionsOf } from "../../examples/protocol.mjs";

async function run(task) {
  const google = createGoogleGenerativeAI({
    baseURL: `${task.base_url}/v1beta`,
    apiKey: task.api_key,
  });
  const result = streamText({
    model: google(task.model),
    system: task.system ?? undefined,
    prompt: task.prompt,
    tools: Object.fromEntries(task.tools.map((spec) => [spec.name, declared(spec)])),
    stopWhen: stepCountIs(task.max_turns),
    timeout: Math.round(task.timeout * 1000),
  });
  // The SDK does not throw: it tells of a failure in the stream, or through the finish reason.
  for await (const part of result.fullStream) {
    if (part.type === "error") throw part.error;
    if (part.type === "abort") throw new Error(`aborted: ${part.reason}`);
  }
  const reason = await result.finishReason;
  if (reason !== "stop") throw new Error(`the run stopped with the reason ${reason}`);
  return result.text;
}

function declared(spec) {
  return tool({
    description: spec.description,
    inputSchema: jsonSchema(spec.parameters),
    execute: (input) => runTool(spec, input),
  });
}

const versions = versionsOf("ai", "@ai-sdk/google");
await serve({ name: "vercel-google", dialects: ["gemini"], versions }, run);
