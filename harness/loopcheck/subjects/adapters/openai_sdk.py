"""The openai SDK's stream accumulator, in the plainest loop. Whatever goes wrong is raised."""

import json

from openai import AsyncOpenAI, omit
from pydantic import validate_call

import loopcheck


@loopcheck.loop(supports=["history", "concurrent"])
async def loop(task: loopcheck.Task) -> str:
    functions = {tool.name: validate_call(tool.function) for tool in task.tools}
    declared = [
        {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
        for tool in task.tools
    ]
    tools = [{"type": "function", "function": function} for function in declared]
    system = [{"role": "system", "content": task.system}] if task.system else []
    messages = [*system, *task.messages]
    client = AsyncOpenAI(base_url=task.base_url, api_key=task.api_key, timeout=task.timeout)
    client = task.shared.setdefault("client", client)
    for _ in range(task.max_turns):
        async with client.chat.completions.stream(
            model=task.model, messages=messages, tools=tools or omit
        ) as stream:
            message = (await stream.get_final_completion()).choices[0].message
        if not message.tool_calls:
            return str(message.content or message.refusal or "")
        messages.append(message)
        for call in message.tool_calls:
            result = functions[call.function.name](**json.loads(call.function.arguments))
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
    raise RuntimeError(f"no answer in {task.max_turns} turns")
