"""Agno's `Agent`, on Chat Completions and on its synchronous path."""

from agno.agent import Agent
from agno.models.openai.like import OpenAILike

import loopcheck


@loopcheck.loop(supports=["rich-results"])
def loop(task: loopcheck.Task) -> str:
    agent = Agent(
        model=OpenAILike(
            id=task.model, base_url=task.base_url, api_key=task.api_key, timeout=task.timeout
        ),
        instructions=task.system,
        tools=[tool.function for tool in task.tools],
        telemetry=False,
    )
    events = list(agent.run(task.prompt, stream=True))
    # Agno does not raise: it tells of a failure in an event.
    for event in events:
        if event.event == "RunError":
            raise RuntimeError(event.content)
    return "".join(event.content or "" for event in events if event.event == "RunContent")
