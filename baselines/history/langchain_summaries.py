"""LangChain's `create_agent`, with its summaries, for releases too old for the shipped adapter."""

from langchain.agents import create_agent
from langchain.agents.middleware import SummarizationMiddleware
from langchain_openai import ChatOpenAI
from langsmith import tracing_context

import loopcheck


@loopcheck.loop(supports=["trimming"])
async def loop(task: loopcheck.Task) -> str:
    model = ChatOpenAI(
        base_url=task.base_url, api_key=task.api_key, model=task.model, streaming=True
    )
    middleware = []
    if most := task.policy.max_messages:
        trigger, keep = ("messages", most), ("messages", max(most // 2, 1))
        middleware.append(SummarizationMiddleware(model, trigger=trigger, keep=keep))
    tools = [tool.function for tool in task.tools]
    agent = create_agent(model, tools, system_prompt=task.system, middleware=middleware)
    agent.step_timeout = task.timeout
    limits = {"recursion_limit": (2 + len(middleware)) * task.max_turns}  # the steps of a turn
    with tracing_context(enabled=False):
        state = await agent.ainvoke({"messages": task.messages}, limits)
    return str(state["messages"][-1].text)
