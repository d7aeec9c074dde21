"""The reference loop, as a loop under test."""

from collections.abc import AsyncIterator
from contextlib import aclosing

import httpx

import loopcheck
from loopcheck import Task, reference
from loopcheck.cassette.schema import Policy
from loopcheck.data.jsontext import JSONObject
from loopcheck.data.names import CAPABILITIES, DIALECTS
from loopcheck.data.transcript import Event
from loopcheck.wire import get_dialect


@loopcheck.loop(dialects=DIALECTS, supports=CAPABILITIES)
async def loop(task: Task, http: httpx.AsyncBaseTransport | None = None) -> AsyncIterator[Event]:
    policy = task.policy
    server = task.base_url, task.model, task.api_key, task.dialect, task.profile
    retries = reference.Retries(backoff=0.01)  # a cassette needs no time to recover
    extra = {"tools": task.server_tools} if task.server_tools else {}
    provider = reference.Provider(*server, extra=extra, retries=retries, http=http)
    options = reference.Options(
        max_turns=task.max_turns,
        timeout=task.timeout,
        budget=policy.budget,
        healing=policy.healing,
        dedupe=policy.dedupe,
        notes=policy.notes,
        reprompt=policy.reprompt,
    )
    tools = [_tool(tool, policy) for tool in task.tools]
    # The scripted approver has answered before the wait begins, or never will.
    approvals = reference.Approvals(lambda name, _: name in policy.approval, timeout=0, pause=True)
    agent = reference.Loop(provider, tools, options, system=task.system, approvals=approvals)

    history = get_dialect(task.dialect).read_messages(task.messages)
    memory = task.memory.setdefault("messages", [])
    async with aclosing(agent.stream(history, cancel=task.cancel, memory=memory)) as events:
        async for event in events:
            if isinstance(event, Event):
                yield event
            if isinstance(event, reference.ToolStart) and event.approval_id:
                if (allowed := task.approve(event.name, event.arguments)) is not None:
                    approvals.decide(event.approval_id, allowed)
            elif isinstance(event, reference.Outcome) and event.failed:
                raise reference.LoopError(f"the run ended without an answer: {event.stop}")


def _tool(tool: loopcheck.Tool, policy: Policy) -> reference.Tool:
    async def run(arguments: JSONObject) -> object:
        return tool(arguments)

    return reference.Tool(
        tool.name,
        tool if policy.tool_timeout else run,  # only a tool that may hang is worth a thread
        tool.description,
        tool.parameters,
        timeout=policy.tool_timeout,
        one_shot=tool.name in policy.one_shot,
    )
