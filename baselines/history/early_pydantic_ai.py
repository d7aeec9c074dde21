"""Pydantic AI's `Agent`, for releases whose `run` takes no timeout."""

from collections.abc import AsyncIterable

from cancelling import unless_cancelled
from pydantic_ai import Agent, UsageLimits, capture_run_messages
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

import loopcheck


@loopcheck.loop(supports=["cancel", "session"])
async def loop(task: loopcheck.Task) -> str:
    provider = OpenAIProvider(base_url=task.base_url, api_key=task.api_key)
    agent = Agent(
        OpenAIChatModel(task.model, provider=provider),
        instructions=task.system,
        tools=[tool.function for tool in task.tools],
        model_settings={"timeout": task.timeout},
    )
    with capture_run_messages() as messages:  # a run that raises gives no other account of them
        run = agent.run(
            task.prompt,
            message_history=task.memory.get("messages"),
            usage_limits=UsageLimits(request_limit=task.max_turns),
            event_stream_handler=_drain,  # makes it stream
        )
        try:
            return str((await unless_cancelled(task, run)).output)
        finally:
            task.memory["messages"] = messages


async def _drain(_context: object, events: AsyncIterable[object]) -> None:
    async for _ in events:
        pass
