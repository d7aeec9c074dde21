"""The OpenAI Agents SDK, on Chat Completions and on Responses."""

import agents
from agents import Agent, OpenAIChatCompletionsModel, OpenAIResponsesModel, Runner, function_tool
from openai import AsyncOpenAI

import loopcheck

MODELS = {"openai-chat": OpenAIChatCompletionsModel, "openai-responses": OpenAIResponsesModel}


@loopcheck.loop(dialects=MODELS)
async def loop(task: loopcheck.Task) -> str:
    async with AsyncOpenAI(base_url=task.base_url, api_key=task.api_key) as client:
        agent = Agent(
            name="assistant",
            instructions=task.system,
            model=MODELS[task.dialect](task.model, client),
            model_settings=agents.ModelSettings(timeout=task.timeout),
            tools=[_typed(tool) for tool in task.tools],
        )
        config = agents.RunConfig(tracing_disabled=True)
        result = Runner.run_streamed(
            agent, task.prompt, max_turns=task.max_turns, run_config=config
        )
        async for _ in result.stream_events():
            pass
        return str(result.final_output)


def _typed(tool: loopcheck.Tool) -> object:
    try:
        return function_tool(tool.function)
    except agents.UserError:  # strict mode takes no free-form object
        return function_tool(tool.function, strict_mode=False)
