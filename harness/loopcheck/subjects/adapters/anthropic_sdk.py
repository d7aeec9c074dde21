"""The anthropic SDK's tool runner."""

from anthropic import Anthropic, beta_tool, omit

import loopcheck


@loopcheck.loop(dialects=["anthropic-messages"], supports=["history"])
def loop(task: loopcheck.Task) -> str:
    with Anthropic(base_url=task.base_url, api_key=task.api_key, timeout=task.timeout) as client:
        message = client.beta.messages.tool_runner(
            model=task.model,
            max_tokens=1024,
            system=task.system or omit,
            messages=task.messages,
            tools=[beta_tool(tool.function) for tool in task.tools] + task.server_tools,
            max_iterations=task.max_turns,
            stream=True,
        ).until_done()
    # The runner does not raise when it gives up: it says so through the stop reason.
    if message.stop_reason not in ("end_turn", "stop_sequence"):
        raise RuntimeError(f"the runner stopped with the reason {message.stop_reason}")
    return "".join(block.text for block in message.content if block.type == "text")
