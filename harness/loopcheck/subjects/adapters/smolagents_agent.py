"""smolagents' `ToolCallingAgent`, on Chat Completions."""

from io import BytesIO
from typing import Any

import PIL.Image
import smolagents

import loopcheck


@loopcheck.loop(supports=["notes", "cancel", "session", "concurrent", "rich-results"])
def loop(task: loopcheck.Task) -> str:
    model = smolagents.OpenAIModel(
        task.model, task.base_url, task.api_key, client_kwargs={"timeout": task.timeout}
    )
    agent = smolagents.ToolCallingAgent(
        [smolagents.tool(_as_it_asks(tool)) for tool in task.tools],
        task.shared.setdefault("model", model),
        instructions=task.system,
        stream_outputs=True,
    )
    agent = task.memory.setdefault("agent", agent)  # an agent is one conversation
    steps = agent.run(task.prompt, stream=True, reset=False, max_steps=task.max_turns)
    task.cancel.add_callback(agent.interrupt)
    *_, answer = steps
    if isinstance(error := agent.memory.steps[-1].error, smolagents.AgentMaxStepsError):
        raise error
    return str(answer.output)


def _as_it_asks(tool: loopcheck.Tool) -> Any:
    """smolagents needs each parameter in the docstring, and takes `object` to mean a dict."""
    function: Any = tool.function_with(image=lambda image: PIL.Image.open(BytesIO(image.data)))
    hints = function.__annotations__
    hints |= {name: Any for name, hint in hints.items() if hint is object or name == "return"}
    function.__doc__ += "\n\nArgs:" + "".join(f"\n    {name}: The {name}." for name in hints)
    return function
