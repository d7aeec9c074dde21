"""smolagents' `ToolCallingAgent`, on Chat Completions."""

from typing import Any

import smolagents

import loopcheck


def loop(task: loopcheck.Task) -> str:
    model = smolagents.OpenAIModel(
        task.model, task.base_url, task.api_key, client_kwargs={"timeout": task.timeout}
    )
    agent = smolagents.ToolCallingAgent(
        [smolagents.tool(_as_it_asks(tool.function)) for tool in task.tools],
        model,
        instructions=task.system,
        max_steps=task.max_turns,
        stream_outputs=True,
    )
    result = agent.run(task.prompt, return_full_result=True)
    if result.state != "success":
        raise RuntimeError(f"the agent stopped in the state {result.state}")
    return str(result.output)


def _as_it_asks(function: Any) -> Any:
    """smolagents needs each parameter in the docstring, and takes `object` to mean a dict."""
    hints = function.__annotations__
    hints |= {name: Any for name, hint in hints.items() if hint is object}
    function.__doc__ += "\n\nArgs:" + "".join(f"\n    {name}: The {name}." for name in hints)
    return function
