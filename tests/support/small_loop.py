"""A small loop that does not stream, with a switch for each fault that a test needs."""

import json
from urllib.request import Request, urlopen


def opening(task):
    return [*([{"role": "system", "content": task.system}] if task.system else []), *task.messages]


def offer(task):
    """The `tools` of a request, where there are any."""
    fields = ("name", "description", "parameters")
    functions = [{field: getattr(tool, field) for field in fields} for tool in task.tools]
    tools = [{"type": "function", "function": function} for function in functions]
    return {"tools": tools} if tools else {}


def small_loop(task, *, runs=1, results=str, call_id=str, tools=None):
    tools = tools or {tool.name: tool for tool in task.tools}
    messages = opening(task)
    for _ in range(task.max_turns):
        body = json.dumps({"model": task.model, "messages": messages, **offer(task)}).encode()
        with urlopen(Request(f"{task.base_url}/chat/completions", body)) as response:
            messages.append(reply := json.load(response)["choices"][0]["message"])
        if not reply.get("tool_calls"):
            return reply["content"]
        for call in reply["tool_calls"]:
            call["id"], function = call_id(call["id"]), call["function"]
            for _ in range(runs):
                result = tools[function["name"]](json.loads(function["arguments"]))
            messages.append(
                {"role": "tool", "tool_call_id": call["id"], "content": results(result)}
            )
    raise RuntimeError("too many turns")
