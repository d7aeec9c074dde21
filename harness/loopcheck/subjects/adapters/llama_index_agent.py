"""LlamaIndex's `FunctionAgent`, on Chat Completions."""

import asyncio
from typing import Any

from llama_index.core.agent.workflow import FunctionAgent
from llama_index.core.llms import ImageBlock
from llama_index.core.memory import ChatMemoryBuffer
from llama_index.core.tools import FunctionTool
from llama_index.core.workflow import Context, HumanResponseEvent, InputRequiredEvent
from llama_index.llms.openai.utils import from_openai_message_dicts
from llama_index.llms.openai_like import OpenAILike

import loopcheck

SUPPORTS = ["history", "notes", "approval", "cancel", "tool-choice"]
SUPPORTS += ["session", "concurrent", "rich-results"]


@loopcheck.loop(supports=SUPPORTS)
async def loop(task: loopcheck.Task) -> str:
    agent = task.shared.setdefault("agent", _agent(task))
    handler = agent.run(
        user_msg=task.prompt,
        chat_history=from_openai_message_dicts(task.messages[:-1]),
        memory=task.memory.setdefault("memory", ChatMemoryBuffer.from_defaults(llm=agent.llm)),
        max_iterations=task.max_turns,
    )
    here = asyncio.get_running_loop()
    task.cancel.add_callback(lambda: asyncio.run_coroutine_threadsafe(handler.cancel_run(), here))
    async for event in handler.stream_events():
        if isinstance(event, InputRequiredEvent):
            allowed = task.approve(event.name, event.arguments)
            handler.ctx.send_event(HumanResponseEvent(call=event.call, allowed=allowed))
    return str((await handler).response.content or "")


def _agent(task: loopcheck.Task) -> Any:
    llm = OpenAILike(  # `OpenAI` takes only the names of OpenAI's own models
        api_base=task.base_url,
        api_key=task.api_key,
        model=task.model,
        context_window=128_000,  # the memory is cut to fit it
        is_chat_model=True,
        is_function_calling_model=True,
    )
    return FunctionAgent(
        llm=llm,
        system_prompt=task.system,
        tools=[_typed(tool, tool.name in task.policy.approval) for tool in task.tools],
        initial_tool_choice=task.policy.tool_choice,
        timeout=task.timeout,
    )


def _typed(tool: loopcheck.Tool, is_gated: bool) -> object:
    typed = FunctionTool.from_defaults(tool.function_with(image=_image))

    async def gated(ctx: Context, **arguments: Any) -> object:  # it is the tool that waits
        call = f"{tool.name} {arguments}"
        question = InputRequiredEvent(call=call, name=tool.name, arguments=arguments)
        answer = await ctx.wait_for_event(HumanResponseEvent, question, call, {"call": call})
        if not answer.allowed:
            raise PermissionError("The user did not allow this call.")
        return await typed.async_fn(**arguments)

    return FunctionTool(async_fn=gated, metadata=typed.metadata) if is_gated else typed


def _image(image: loopcheck.Image) -> object:
    return ImageBlock(image=image.data, image_mimetype=image.media_type)
