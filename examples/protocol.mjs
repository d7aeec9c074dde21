// The command protocol, for any loop on Node 20. Copy this file along with an example.

import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";

// Prints the opening line, and then answers each task with what `run` returns or throws.
export async function serve(opening, run) {
  const send = (message) => console.log(JSON.stringify(message));
  send({ loopcheck: 1, ...opening });
  for await (const line of createInterface({ input: process.stdin })) {
    try {
      send({ text: await run(JSON.parse(line)) });
    } catch (error) {
      send({ error: error instanceof Error ? String(error) : JSON.stringify(error) });
    }
  }
}

// Runs one of the task's tools. It throws where the case says that the tool fails.
export async function runTool({ url }, input) {
  const response = await fetch(url, { method: "POST", body: JSON.stringify(input) });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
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
