"""LlamaIndex's `FunctionAgent`, on Chat Completions."""

from llama_index.core.agent.workflow import FunctionAgent
from llama_index.llms.openai_like import OpenAILike

import loopcheck


async def loop(task: loopcheck.Task) -> str:
    llm = OpenAILike(  # `OpenAI` takes only the names of OpenAI's own models
        api_base=task.base_url,
        api_key=task.api_key,
        model=task.model,
        is_chat_model=True,
        is_function_calling_model=True,
    )
    agent = FunctionAgent(
        llm=llm,
        system_prompt=task.system,
        tools=[tool.function for tool in task.tools],
        timeout=task.timeout,
    )
    output = await agent.run(user_msg=task.prompt, max_iterations=task.max_turns)
    return str(output.response.content or "")
