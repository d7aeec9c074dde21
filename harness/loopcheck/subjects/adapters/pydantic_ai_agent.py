"""Pydantic AI's `Agent`, on Chat Completions."""

import os
from collections.abc import AsyncIterable

from pydantic_ai import Agent, UsageLimits
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

import loopcheck

os.environ.update(PYDANTIC_AI_NO_VERSION_CHECK="1", PYDANTIC_AI_NO_BANNER="1")


async def loop(task: loopcheck.Task) -> str:
    provider = OpenAIProvider(base_url=task.base_url, api_key=task.api_key)
    async with Agent(
        OpenAIChatModel(task.model, provider=provider),
        instructions=task.system,
        tools=[tool.function for tool in task.tools],
    ) as agent:
        result = await agent.run(
            task.prompt,
            usage_limits=UsageLimits(request_limit=task.max_turns),
            timeout=task.timeout,
            event_stream_handler=_drain,  # makes it stream; `run_stream` ends at the first text
        )
        return str(result.output)


async def _drain(_context: object, events: AsyncIterable[object]) -> None:
    async for _ in events:
        pass
