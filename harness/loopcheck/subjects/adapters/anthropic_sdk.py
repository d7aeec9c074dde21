"""The anthropic SDK's tool runner, on a message thread."""

from anthropic import Anthropic, beta_tool, omit

import loopcheck


@loopcheck.loop(
    dialects=["anthropic-messages"], supports=["history", "cancel", "session", "concurrent"]
)
def loop(task: loopcheck.Task) -> str:
    client = Anthropic(base_url=task.base_url, api_key=task.api_key)
    thread = task.shared.setdefault("client", client).beta.messages.thread(
        model=task.model,
        max_tokens=1024,
        system=task.system or omit,
        tools=[beta_tool(tool.function) for tool in task.tools] + task.server_tools,
        unsupported_request_behavior="continue_unthreaded",  # as `messages.tool_runner` has it
    )
    thread = task.memory.setdefault("thread", thread)
    thread.append(*task.messages)
    runner = thread.tool_runner(max_iterations=task.max_turns, stream=True, timeout=task.timeout)
    task.cancel.add_callback(runner.close)
    message = runner.until_done()
    # The runner does not raise when it gives up: it says so through the stop reason.
    if message.stop_reason not in ("end_turn", "stop_sequence"):
        raise RuntimeError(f"the runner stopped with the reason {message.stop_reason}")
    return "".join(block.text for block in message.content if block.type == "text")
