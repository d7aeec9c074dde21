"""The OpenAI Agents SDK on Responses, for releases whose `ModelSettings` take no timeout."""

import asyncio
import functools

import agents
from openai import AsyncOpenAI

import loopcheck


@loopcheck.loop(dialects=["openai-responses"], supports=["rich-results", "session", "tool-timeout"])
async def loop(task: loopcheck.Task) -> str:
    client = AsyncOpenAI(base_url=task.base_url, api_key=task.api_key, timeout=task.timeout)
    async with client:
        agent = agents.Agent(
            name="assistant",
            instructions=task.system,
            model=agents.OpenAIResponsesModel(task.model, client),
            tools=[_typed(tool, task.policy.tool_timeout) for tool in task.tools],
        )
        result = agents.Runner.run_streamed(
            agent,
            task.prompt,
            max_turns=task.max_turns,
            run_config=agents.RunConfig(tracing_disabled=True),
            session=task.memory.setdefault("session", agents.SQLiteSession("loopcheck")),
        )
        async for _ in result.stream_events():
            pass
    if result.final_output is None:
        raise RuntimeError("the run ended with no output")
    return str(result.final_output)


def _typed(tool: loopcheck.Tool, timeout: float | None) -> object:
    @functools.wraps(tool.function)
    async def function(*positional: object, **named: object) -> object:
        return await asyncio.to_thread(tool.function, *positional, **named)

    # Only an async tool can have a timeout, and only from release 0.9 on.
    return agents.function_tool(function, **({"timeout": timeout} if timeout else {}))
