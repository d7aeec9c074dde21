"""LangChain's `create_agent`, on Chat Completions."""

from langchain.agents import create_agent
from langchain_openai import ChatOpenAI
from langsmith import tracing_context

import loopcheck


@loopcheck.loop(supports=["history"])
async def loop(task: loopcheck.Task) -> str:
    model = ChatOpenAI(
        base_url=task.base_url, api_key=task.api_key, model=task.model, streaming=True
    )
    agent = create_agent(model, [tool.function for tool in task.tools], system_prompt=task.system)
    agent.step_timeout = task.timeout
    limits = {"recursion_limit": 2 * task.max_turns}  # a step for the model, one for its tools
    with tracing_context(enabled=False):
        state = await agent.ainvoke({"messages": task.messages}, limits)
    return str(state["messages"][-1].text)
