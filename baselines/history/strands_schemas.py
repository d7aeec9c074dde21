"""Strands' `Agent`, with tools that are declared from JSON Schema, as an MCP server's are."""

from typing import Any

import strands
from strands.models.openai import OpenAIModel
from strands.tools.tools import PythonAgentTool

import loopcheck


def loop(task: loopcheck.Task) -> str:
    client = {"base_url": task.base_url, "api_key": task.api_key, "timeout": task.timeout}
    agent = strands.Agent(
        model=OpenAIModel(client_args=client, model_id=task.model),
        system_prompt=task.system,
        tools=[_declared(tool) for tool in task.tools],
        callback_handler=None,  # the default prints
    )
    return "".join(block.get("text", "") for block in agent(task.prompt).message["content"])


def _declared(tool: loopcheck.Tool) -> object:
    def run(call: dict[str, Any], **_: object) -> dict[str, Any]:
        content = [{"text": tool(call["input"])}]
        return {"toolUseId": call["toolUseId"], "status": "success", "content": content}

    schema = {"json": tool.parameters}
    spec = {"name": tool.name, "description": tool.description, "inputSchema": schema}
    return PythonAgentTool(tool.name, spec, run)
