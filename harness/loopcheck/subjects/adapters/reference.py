"""The reference loop, as a loop under test."""

from collections.abc import AsyncIterator
from contextlib import aclosing

import httpx

import loopcheck
from loopcheck import reference
from loopcheck.data.jsontext import JSONObject
from loopcheck.data.names import CAPABILITIES, DIALECTS
from loopcheck.wire import get_dialect


@loopcheck.loop(dialects=DIALECTS, supports=CAPABILITIES)
async def loop(
    task: loopcheck.Task, http: httpx.AsyncBaseTransport | None = None
) -> AsyncIterator[loopcheck.Text | loopcheck.ToolStart | loopcheck.ToolEnd]:
    agent = _configure(task, http)
    history = get_dialect(task.dialect).read_messages(task.messages)
    async with aclosing(agent.stream(history, cancel=task.cancel)) as events:
        async for event in events:
            if isinstance(event, reference.Text):
                yield event
            elif isinstance(event, reference.ToolStart):
                yield loopcheck.ToolStart(event.id, event.name, event.arguments)
                if event.approval_id is not None:
                    allowed = task.approve(event.name, event.arguments)
                    if allowed is not None:
                        agent.approvals.decide(event.approval_id, allowed)
            elif isinstance(event, reference.ToolEnd):
                yield loopcheck.ToolEnd(event.id, event.result)
            elif isinstance(event, reference.Outcome) and event.failed:
                raise reference.LoopError(f"the run ended without an answer: {event.stop}")


def _configure(task: loopcheck.Task, http: httpx.AsyncBaseTransport | None) -> reference.Loop:
    policy = task.policy
    provider = reference.Provider(
        task.base_url,
        task.model,
        task.api_key,
        task.dialect,
        task.profile,
        retries=reference.Retries(backoff=0.01),  # a cassette needs no time to recover
        http=http,
    )
    options = reference.Options(
        max_turns=task.max_turns,
        timeout=task.timeout,
        budget=policy.budget,
        healing=policy.healing,
        dedupe=policy.dedupe,
        notes=policy.notes,
        reprompt=policy.reprompt,
    )
    tools = [_tool(tool, one_shot=tool.name in policy.one_shot) for tool in task.tools]
    # The scripted approver has answered before the wait begins, or never will.
    approvals = reference.Approvals(lambda name, _: name in policy.approval, timeout=0)
    return reference.Loop(provider, tools, options, system=task.system, approvals=approvals)


def _tool(tool: loopcheck.Tool, *, one_shot: bool) -> reference.Tool:
    async def run(arguments: JSONObject) -> str:  # too quick to be worth a thread
        return tool(arguments)

    return reference.Tool(tool.name, run, tool.description, tool.parameters, one_shot=one_shot)
