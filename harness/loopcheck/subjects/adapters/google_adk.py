"""The Agent Development Kit's `Agent`, on Gemini."""

from google.adk.agents import Agent, RunConfig
from google.adk.models import Gemini
from google.adk.runners import InMemoryRunner

import loopcheck


@loopcheck.loop(dialects=["gemini"])
async def loop(task: loopcheck.Task) -> str:
    client = {"api_key": task.api_key, "vertexai": False}
    agent = Agent(
        name="assistant",
        model=Gemini(model=task.model, base_url=task.base_url, client_kwargs=client),
        instruction=lambda _: task.system or "",  # a string would be read as a template
        tools=[tool.function for tool in task.tools],
        timeout=task.timeout,
    )
    config = RunConfig(streaming_mode="sse", max_llm_calls=task.max_turns)
    async with InMemoryRunner(agent) as runner:
        events = await runner.run_debug(task.prompt, run_config=config, quiet=True)
    # ADK does not raise when a reply is cut or blocked: it says so in the last event.
    if events and events[-1].error_code:
        raise RuntimeError(f"the run stopped with the error {events[-1].error_code}")
    answers = [event.content for event in events if event.is_final_response() and event.content]
    parts = [part for answer in answers for part in answer.parts or ()]
    return "".join(part.text or "" for part in parts if not part.thought)
