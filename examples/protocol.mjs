// The command protocol, for any loop on Node 20. Copy this file along with an example.

import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";

const send = (message) => console.log(JSON.stringify(message));

// Prints the opening line, and then answers each task with what `run` returns or throws. Tasks that
// come together run together. Besides the protocol's fields, a task has these:
//
//   memory      an object that lasts as long as the conversation
//   shared      an object that all tasks of the case have in common, for their one client or agent
//   signal      aborts when the user cancels, if the opening line declares `cancel`
//   stop        aborts then too, and once the task's timeout is over
//   show(text)  shows the user a piece of text, if the case has a `hold_limit`
export async function serve(opening, run) {
  send({ loopcheck: 1, ...opening });
  const cancels = opening.supports?.includes("cancel");
  let url, shared, memories;
  for await (const line of createInterface({ input: process.stdin })) {
    const task = JSON.parse(line);
    if (task.base_url !== url) [url, shared, memories] = [task.base_url, {}, {}];
    answer(run, { ...task, shared, memory: (memories[task.session] ??= {}) }, cancels);
  }
}

const running = new Map(); // each task that can be cancelled, with what aborts its signal

async function answer(run, task, cancels) {
  const { session, policy } = task;
  const user = new AbortController();
  const show = (text) => {
    if (policy.hold_limit != null) send({ event: { type: "text", text }, session });
  };
  // Inside `AbortSignal.any`, Node 20 may collect an `AbortSignal.timeout` before it fires.
  const clock = new AbortController();
  const timeUp = () => clock.abort(new DOMException("the run timed out", "TimeoutError"));
  const timer = setTimeout(timeUp, Math.min(task.timeout * 1000, 2 ** 31 - 1));
  const signals = { signal: user.signal, stop: AbortSignal.any([user.signal, clock.signal]) };
  if (cancels) running.set(task, user);
  try {
    await noticeCancels();
    send({ text: (await run({ ...task, ...signals, show })) ?? null, session });
  } catch (error) {
    send({ error: error instanceof Error ? String(error) : JSON.stringify(error), session });
  } finally {
    clearTimeout(timer);
    running.delete(task);
  }
}

async function noticeCancels() {
  for (const [task, user] of running) {
    if ((await (await fetch(task.cancel)).json()).cancelled) user.abort();
  }
}

// The user may cancel while the answer is awaited, or just as it comes.
async function post(url, value) {
  const watch = setInterval(noticeCancels, 50);
  try {
    const response = await fetch(url, { method: "POST", body: JSON.stringify(value) });
    await noticeCancels();
    return response;
  } finally {
    clearInterval(watch);
  }
}

export class Image {
  constructor(base64, mediaType) {
    Object.assign(this, { base64, mediaType });
  }
}

// Runs one of the task's tools. It throws where the case says that the tool fails. The result is a
// string, or under `rich-results` any JSON value or an `Image`.
export async function runTool({ url }, input) {
  const response = await post(url, input);
  const type = response.headers.get("content-type");
  if (response.headers.has("loopcheck-cancelled")) {
    throw new DOMException(await response.text(), "AbortError");
  }
  if (!response.ok) throw new Error(await response.text());
  if (type.startsWith("image/")) {
    return new Image(Buffer.from(await response.arrayBuffer()).toString("base64"), type);
  }
  return type === "application/json" ? response.json() : response.text();
}

// Asks the user about a call: true allows it, false denies it, and null means nobody answered.
export async function approve(task, name, input) {
  return (await (await post(task.approve, { name, arguments: input })).json()).allowed;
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
