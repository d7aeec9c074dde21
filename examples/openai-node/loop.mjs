// openai-node's `runTools` as a loop under test:
//
//   npm install
//   loopcheck run --command "node loop.mjs"

import OpenAI from "openai";
import { z } from "zod";
import { runTool, serve, versionsOf } from "../protocol.mjs";

async function run(task) {
  const { shared, memory } = task;
  shared.client ??= new OpenAI({ baseURL: task.base_url, apiKey: task.api_key });
  const system = task.system ? [{ role: "system", content: task.system }] : [];
  const runner = shared.client.chat.completions.runTools(
    {
      model: task.model,
      messages: [...(memory.runner?.messages ?? system), ...task.messages],
      tools: task.tools.map(typedTool),
      stream: true,
    },
    {
      maxChatCompletions: task.max_turns,
      signal: task.stop,
    },
  );
  memory.runner = runner.on("content", task.show);
  const { message, finish_reason: reason } = (await runner.finalChatCompletion()).choices[0];
  // The runner does not throw when it gives up: it hands over the finish reason, or open calls.
  if (message.tool_calls?.length || ["length", "content_filter"].includes(reason)) {
    throw new Error(`the runner stopped with the reason ${reason}`);
  }
  return message.content ?? message.refusal ?? "";
}

// `zodFunction` would insist on strict mode, which takes no optional parameter.
function typedTool(spec) {
  const { name, description, parameters } = spec;
  const parse = (text) => z.fromJSONSchema(parameters).parse(JSON.parse(text));
  return {
    type: "function",
    function: { name, description, parameters, parse, function: (input) => runTool(spec, input) },
  };
}

const supports = ["history", "notes", "cancel", "session", "concurrent", "hold-limit"];
await serve({ name: "openai-node", supports, versions: versionsOf("openai") }, run);
