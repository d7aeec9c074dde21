// The command protocol, for any loop on Node 20. Copy this file along with an example.

import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";

// Prints the opening line, and then answers each task with what `run` returns or throws. Tasks that
// come together run together. `task.memory` is an object that lasts as long as the conversation,
// and `task.shared` is one that all the conversations of a case have in common.
export async function serve(opening, run) {
  const send = (message) => console.log(JSON.stringify(message));
  send({ loopcheck: 1, ...opening });
  let url, shared, memories;
  for await (const line of createInterface({ input: process.stdin })) {
    const task = JSON.parse(line);
    if (task.base_url !== url) [url, shared, memories] = [task.base_url, {}, {}];
    const memory = (memories[task.session] ??= {});
    endingOf(run, { ...task, memory, shared }).then((end) => send({ ...end, session: task.session }));
  }
}

async function endingOf(run, task) {
  try {
    return { text: (await run(task)) ?? null };
  } catch (error) {
    return { error: error instanceof Error ? String(error) : JSON.stringify(error) };
  }
}

export class Image {
  constructor(base64, mediaType) {
    Object.assign(this, { base64, mediaType });
  }
}

// Runs one of the task's tools. It throws where the case says that the tool fails. The result is a
// string, or under `rich-results` any JSON value or an `Image`.
export async function runTool({ url }, input, signal) {
  const response = await fetch(url, { method: "POST", body: JSON.stringify(input), signal });
  const type = response.headers.get("content-type");
  if (!response.ok) throw new Error(await response.text());
  if (type.startsWith("image/")) {
    return new Image(Buffer.from(await response.arrayBuffer()).toString("base64"), type);
  }
  return type.startsWith("application/json") ? response.json() : response.text();
}

// The installed versions of packages, many of which do not let package.json be imported.
export function versionsOf(...names) {
  const versionOf = (name) => {
    const folders = createRequire(process.argv[1]).resolve.paths(name);
    const manifest = folders.map((folder) => join(folder, name, "package.json")).find(existsSync);
    return JSON.parse(readFileSync(manifest)).version;
  };
  return Object.fromEntries(names.map((name) => [name, versionOf(name)]));
}
