"""A loop that keeps conversations, as a function and as a command. Arguments give it habits.

It imports nothing of loopcheck's, so that the command starts quickly.
"""

import base64
import json
import os
import sys
import threading
from functools import partial
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def post(url, value, timeout=None):
    with urlopen(Request(url, json.dumps(value).encode()), timeout=timeout) as response:
        return response.headers.get_content_type(), response.read()


def converse(url, messages, tools, run, show=lambda text: None):
    offered = [{"type": "function", "function": tool} for tool in tools]
    while True:
        body = {"model": "m", "messages": messages, **({"tools": offered} if offered else {})}
        message = json.loads(post(f"{url}/chat/completions", body)[1])["choices"][0]["message"]
        messages.append(message)
        show(message["content"] or "")
        if not message.get("tool_calls"):
            return message["content"]
        for call in message["tool_calls"]:
            result = run(call["function"]["name"], json.loads(call["function"]["arguments"]))
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})


def loop(task):
    """The prompt tells it to misbehave."""
    if "hang" in task.prompt:
        threading.Event().wait()
    if "exit now" in task.prompt:
        os._exit(3)
    if "exit soon" in task.prompt:  # a worker waits for this thread before it takes the next task
        threading.Timer(0.2, os._exit, [3]).start()
    tools = {tool.name: tool for tool in task.tools}
    specs = [
        {"name": t.name, "description": t.description, "parameters": t.parameters}
        for t in task.tools
    ]
    messages = task.memory.setdefault("messages", [])
    messages += task.messages
    return converse(task.base_url, messages, specs, lambda name, value: tools[name](value))


def run_tool(task, name, arguments):
    """The result starts with how it came."""
    [url] = (tool["url"] for tool in task["tools"] if tool["name"] == name)
    try:
        kind, body = post(url, arguments, task["policy"]["tool_timeout"])
    except TimeoutError:
        return "Error: the tool timed out."
    except HTTPError as error:
        return f"Error: cancelled={error.headers['loopcheck-cancelled']} {error.read().decode()}"
    if "tells-types" in habits:
        return f"{kind} {base64.b64encode(body).decode() if 'image' in kind else body.decode()}"
    return body.decode()


def say(task, habits, **message):
    message |= {} if "no-session" in habits else {"session": task["session"]}
    os.write(1, json.dumps(message).encode() + b"\n")


def answer(task, habits, messages):
    tell = partial(say, task, habits)

    def show(text):
        if "events" in habits:
            tell(event={"type": "text", "text": text})

    def run(name, arguments):
        if "logs" in habits:
            tell(level="warn", error="retrying")
            os.write(1, b'{"session": "of the database", "error": "expired"}\nworking\n')
        return run_tool(task, name, arguments)

    if "hang" in task["prompt"]:
        threading.Event().wait()
    if "exit now" in task["prompt"]:
        os._exit(3)
    try:
        text = converse(task["base_url"], messages, task["tools"], run, show)
        ending = {"text": None if "events" in habits else text}
    except OSError as error:
        ending = {"error": str(error)}
    for _ in range(2 if "ends-twice" in habits else 1):
        tell(**ending, **({"tokens": 7} if "more-fields" in habits else {}))
    if "exit soon" in task["prompt"]:
        os._exit(3)


if __name__ == "__main__":
    supports = ["session", "concurrent", "rich-results", "tool-timeout", "cancel"]
    print(json.dumps({"loopcheck": 1, "supports": supports}), flush=True)
    memories, habits = {}, sys.argv[1:]
    for task in map(json.loads, sys.stdin):
        messages = memories.setdefault("one" if "one-memory" in habits else task["session"], [])
        messages += task["messages"]
        thread = threading.Thread(target=answer, args=[task, habits, messages], daemon=True)
        thread.start()
        if "one-at-a-time" in habits:
            thread.join()
