"""The reference loop, as a loop under test."""

from collections.abc import AsyncIterator
from contextlib import aclosing

import httpx

import loopcheck
from loopcheck import Task, reference
from loopcheck.cassette.schema import Policy
from loopcheck.data.conversation import ToolChoice
from loopcheck.data.jsontext import JSONObject
from loopcheck.data.names import CAPABILITIES, DIALECTS
from loopcheck.data.transcript import Done, Event
from loopcheck.reference.textcalls import HOLD_LIMIT
from loopcheck.wire import get_dialect


@loopcheck.loop(dialects=DIALECTS, supports=CAPABILITIES)
async def loop(
    task: Task, http: httpx.AsyncBaseTransport | None = None
) -> AsyncIterator[Event | Done]:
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
        max_messages=policy.max_messages,
        tool_choice=_choice(policy.tool_choice),
        hold_limit=HOLD_LIMIT if policy.hold_limit is None else policy.hold_limit,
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
    yield Done()


def _choice(forced: str | None) -> ToolChoice | None:
    if forced is None:
        return None
    return ToolChoice("required") if forced == "required" else ToolChoice("named", forced)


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
