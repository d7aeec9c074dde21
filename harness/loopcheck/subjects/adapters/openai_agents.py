"""The OpenAI Agents SDK, on Chat Completions and on Responses."""

import asyncio
import json
from base64 import b64encode
from collections.abc import Iterator
from functools import partial, wraps
from typing import Any

import agents
from agents import Agent, OpenAIChatCompletionsModel, OpenAIResponsesModel, Runner, function_tool
from openai import AsyncOpenAI

import loopcheck

MODELS = {"openai-chat": OpenAIChatCompletionsModel, "openai-responses": OpenAIResponsesModel}
SUPPORTS = ["history", "notes", "approval", "cancel", "tool-choice"]
SUPPORTS += ["session", "concurrent", "rich-results", "tool-timeout"]


@loopcheck.loop(dialects=MODELS, supports=SUPPORTS)
async def loop(task: loopcheck.Task) -> str:
    if "agent" not in task.shared:
        client = task.shared["client"] = AsyncOpenAI(base_url=task.base_url, api_key=task.api_key)
        task.shared["agent"] = _agent(task, client)
    agent = task.shared["agent"]
    if not (session := task.memory.get("session")):
        session = task.memory["session"] = agents.SQLiteSession("conversation")
        task.shared[id(session)] = session  # so that it is closed
    config = agents.RunConfig(tracing_disabled=True)
    if task.policy.notes:
        config.tool_not_found_behavior = "return_error_to_model"
    items = [item for message in task.messages for item in _items(message)]
    state: Any = task.memory.get("paused")
    if state:
        state.add_input(items)
    while True:
        for call in state.get_interruptions() if state else ():
            if (allowed := task.approve(call.name, json.loads(call.arguments))) is None:
                raise RuntimeError("the agent waits for approval")
            (state.approve if allowed else state.reject)(call)
        task.memory.pop("paused", None)
        result = Runner.run_streamed(
            agent, state or items, max_turns=task.max_turns, run_config=config, session=session
        )
        task.cancel.add_callback(
            partial(asyncio.get_running_loop().call_soon_threadsafe, result.cancel)
        )
        async for _ in result.stream_events():
            pass
        if task.cancel.is_set():
            raise RuntimeError("the run was cancelled")
        if not result.interruptions:
            return str(result.final_output)
        state = task.memory["paused"] = result.to_state()


def _agent(task: loopcheck.Task, client: Any) -> Any:
    return Agent(
        name="assistant",
        instructions=task.system,
        model=MODELS[task.dialect](task.model, client),
        model_settings=agents.ModelSettings(
            timeout=task.timeout, tool_choice=task.policy.tool_choice
        ),
        tools=[_typed(tool, task) for tool in task.tools],
    )


def _typed(tool: loopcheck.Tool, task: loopcheck.Task) -> object:
    @wraps(function := tool.function_with(image=_image))
    async def run(*positional: Any, **named: Any) -> object:  # only an async tool takes a timeout
        return await asyncio.to_thread(function, *positional, **named)

    is_gated = tool.name in task.policy.approval
    make = partial(function_tool, run, needs_approval=is_gated, timeout=task.policy.tool_timeout)
    try:
        return make()
    except agents.UserError:  # strict mode takes no free-form object
        return make(strict_mode=False)


def _image(image: loopcheck.Image) -> object:
    url = f"data:{image.media_type};base64,{b64encode(image.data).decode()}"
    return agents.ToolOutputImage(image_url=url)


def _items(message: dict[str, Any]) -> Iterator[object]:
    """The SDK takes a history as Responses items, whichever API it speaks."""
    if message.get("role") == "tool":
        result = {"call_id": message["tool_call_id"], "output": message["content"]}
        yield {"type": "function_call_output", **result}
    elif "tool_calls" not in message:
        yield message
    elif message.get("content"):
        yield {"role": "assistant", "content": message["content"]}
    for call in message.get("tool_calls", ()):
        yield {"type": "function_call", "call_id": call["id"], **call["function"]}
