// aichat, a program in Rust, as a loop under test. This bridge only writes its settings and starts
// it. aichat has no tools of its own, and no setting for a limit on turns or time.
//
//   micromamba create --prefix ./env --file environment.yml
//   loopcheck run --command "node loop.mjs"

import { execFile, execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { serve } from "../protocol.mjs";

const program = fileURLToPath(new URL("env/bin/aichat", import.meta.url));

function configure(folder, task) {
  const client = {
    type: "openai-compatible",
    name: "loopcheck",
    api_base: task.base_url,
    api_key: task.api_key,
    models: [{ name: task.model, supports_function_calling: true }],
  };
  const config = { model: `loopcheck:${task.model}`, use_tools: "all", clients: [client] };
  mkdirSync(join(folder, "functions/bin"), { recursive: true });
  writeFileSync(join(folder, "config.yaml"), JSON.stringify(config));
  writeFileSync(join(folder, "functions/functions.json"), JSON.stringify(task.tools));
  // A tool is an executable, which gets its arguments as JSON and writes its result to a file.
  for (const { name, url } of task.tools) {
    const script = `#!/bin/sh\nprintf %s "$1" | curl -sf --data-binary @- -o "$LLM_OUTPUT" ${url}\n`;
    writeFileSync(join(folder, "functions/bin", encodeURIComponent(name)), script, { mode: 0o700 });
  }
}

async function run(task) {
  const folder = mkdtempSync(join(tmpdir(), "aichat-"));
  const session = join(folder, "chat.yaml"); // aichat's own file, which the next message gets back
  try {
    configure(folder, task);
    const flags = ["--session=chat", "--save-session"];
    if (task.memory.session) writeFileSync(session, task.memory.session);
    // A system prompt is a role, which names its tools in its front matter.
    else if (task.system) flags.push(`--prompt=---\nuse_tools: all\n---\n${task.system}`);
    // Nothing else is passed on, so that your own settings and tools stay out of it.
    const folders = { AICHAT_CONFIG_DIR: folder, AICHAT_SESSIONS_DIR: folder, TMPDIR: folder };
    const env = { PATH: process.env.PATH, ...folders };
    const ended = promisify(execFile)(program, flags, { env, maxBuffer: Infinity });
    ended.child.stdin.end(task.prompt);
    ended.child.stdout.on("data", task.show);
    // aichat prints the model's reasoning too, between these marks or up to the end.
    return (await ended).stdout.replace(/<think>\n.*?(\n<\/think>\n\n|$)/gs, "");
  } catch (error) {
    throw error.stderr ? new Error(error.stderr.replace(/^Error: /, "").trim()) : error;
  } finally {
    if (existsSync(session)) task.memory.session = readFileSync(session);
    rmSync(folder, { recursive: true });
  }
}

const version = execFileSync(program, ["--version"], { encoding: "utf8" }).trim().split(" ")[1];
const supports = ["session", "hold-limit"];
await serve({ name: "aichat", supports, versions: { aichat: version } }, run);
