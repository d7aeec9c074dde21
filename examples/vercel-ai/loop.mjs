// The Vercel AI SDK as a loop under test:
//
//   npm install
//   loopcheck run --command "node loop.mjs"

import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { stepCountIs, streamText, tool } from "ai";
import { z } from "zod";

// The SDK logs warnings to standard output, which belongs to the protocol.
globalThis.AI_SDK_LOG_WARNINGS = false;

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
    tools: Object.fromEntries(task.tools.map((spec) => [spec.name, remoteTool(spec)])),
    stopWhen: stepCountIs(task.max_turns),
    timeout: Math.round(task.timeout * 1000),
    onError: () => {}, // the default logs it; it is thrown below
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

function remoteTool({ description, parameters, url }) {
  return tool({
    description,
    inputSchema: z.fromJSONSchema(parameters),
    async execute(input) {
      const response = await fetch(url, { method: "POST", body: JSON.stringify(input) });
      const text = await response.text();
      if (!response.ok) throw new Error(text);
      return text;
    },
  });
}

const send = (message) => console.log(JSON.stringify(message));
const versionOf = (name) => createRequire(import.meta.url)(`${name}/package.json`).version;

send({
  loopcheck: 1,
  name: "vercel-ai",
  dialects: ["openai-chat"],
  versions: Object.fromEntries(
    ["ai", "@ai-sdk/openai-compatible"].map((name) => [name, versionOf(name)]),
  ),
});
for await (const line of createInterface({ input: process.stdin })) {
  try {
    send({ text: await run(JSON.parse(line)) });
  } catch (error) {
    send({ error: error instanceof Error ? String(error) : JSON.stringify(error) });
  }
}
