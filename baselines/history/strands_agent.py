"""Strands' `Agent`, on Chat Completions. It has no setting for a limit on turns."""

import strands
from cancelling import unless_cancelled
from strands.agent.conversation_manager import SlidingWindowConversationManager
from strands.models.openai import OpenAIModel

import loopcheck


@loopcheck.loop(supports=["cancel", "rich-results", "session", "trimming"])
async def loop(task: loopcheck.Task) -> str:
    client = {"base_url": task.base_url, "api_key": task.api_key, "timeout": task.timeout}
    window = None
    if most := task.policy.max_messages:
        window = SlidingWindowConversationManager(most - bool(task.system), per_turn=True)
    messages = task.memory.setdefault("messages", [])
    for message in messages:  # releases before 1.15 crash on stored reasoning; later ones drop it
        message["content"] = [each for each in message["content"] if "reasoningContent" not in each]
    agent = strands.Agent(
        model=OpenAIModel(client_args=client, model_id=task.model),
        messages=messages,  # the agent adds to this very list
        conversation_manager=window,
        system_prompt=task.system,
        tools=[strands.tool(tool.function) for tool in task.tools],
        callback_handler=None,  # the default prints
    )
    result = await unless_cancelled(task, agent.invoke_async(task.prompt))
    return "".join(block.get("text", "") for block in result.message["content"])
