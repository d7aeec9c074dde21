"""Haystack's `Agent`, on Chat Completions."""

import os

os.environ["HAYSTACK_TELEMETRY_ENABLED"] = "false"  # it is read on import

from haystack.components.agents import Agent
from haystack.components.generators.chat import OpenAIChatGenerator
from haystack.dataclasses import ChatMessage
from haystack.tools import create_tool_from_function
from haystack.utils import Secret

import loopcheck


@loopcheck.loop(supports=["history"])
def loop(task: loopcheck.Task) -> str:
    key = Secret.from_token(task.api_key)
    agent = Agent(
        chat_generator=OpenAIChatGenerator(
            key, task.model, api_base_url=task.base_url, timeout=task.timeout
        ),
        tools=[create_tool_from_function(tool.function) for tool in task.tools],
        system_prompt=task.system,
        max_agent_steps=task.max_turns,
        streaming_callback=lambda _chunk: None,  # makes it stream
    )
    result = agent.run(list(map(ChatMessage.from_openai_dict_format, task.messages)))
    if result["exit_reason"] != "text":
        raise RuntimeError(f"the agent stopped with the reason {result['exit_reason']}")
    return str(result["last_message"].text or "")
