"""smolagents' `ToolCallingAgent`, on Chat Completions."""

import smolagents

import loopcheck


def loop(task: loopcheck.Task) -> str:
    for tool in task.tools:  # smolagents takes no function whose docstring leaves a parameter out
        lines = (f"    {name}: The {name}." for name in tool.parameters.get("properties", ()))
        tool.function.__doc__ = "\n".join([tool.description, "", "Args:", *lines])
    model = smolagents.OpenAIModel(
        task.model, task.base_url, task.api_key, client_kwargs={"timeout": task.timeout}
    )
    agent = smolagents.ToolCallingAgent(
        [smolagents.tool(tool.function) for tool in task.tools],
        model,
        instructions=task.system,
        max_steps=task.max_turns,
        stream_outputs=True,
    )
    result = agent.run(task.prompt, return_full_result=True)
    if result.state != "success":
        raise RuntimeError(f"the agent stopped in the state {result.state}")
    return str(result.output)
