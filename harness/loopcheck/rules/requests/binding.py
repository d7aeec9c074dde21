"""Some Claude models take a thinking block back only after all that it came after."""

import re
from collections.abc import Iterator, Sequence

from loopcheck.data.conversation import (
    Call,
    DeferredTool,
    Message,
    Opaque,
    Reasoning,
    Request,
    Result,
    TextPart,
)
from loopcheck.data.findings import check
from loopcheck.data.jsontext import JSON, same
from loopcheck.data.text import show
from loopcheck.rules.requests.sent import SentRequest, Violation, Violations, signatures
from loopcheck.wire.shapes import as_object, text_at

_ENFORCING = re.compile(r"claude-(fable-5[-.][12]|mythos-5[-.]2)(?!\d)")
_BINDING = re.compile(rf"{_ENFORCING.pattern}|claude-(opus|sonnet|haiku)-5[-.]5(?!\d)")


@check
def check_binding(sent: SentRequest) -> Violations:
    request = sent.request
    binding = as_object(request.extra.get("thinking")).get("block_binding")
    on_mismatch = text_at(binding, "prefix_mismatch_behavior")
    if on_mismatch == "drop_block" or not _BINDING.search(request.model):
        return
    if not (latest := _latest_thinking(sent)):
        return
    index, then = latest
    if then.model != request.model or then.previous_id or request.previous_id:
        return
    is_enforced = on_mismatch == "error" or _ENFORCING.search(request.model)
    demand = "context-intact" if is_enforced else "context-intact-on-new-accounts"
    for what, old, new in _contexts(then, request, index):
        if not same(old, new):
            problem = f"this thinking is bound to {what}, which changed after the model gave it"
            yield Violation(demand, index, problem, show(old), show(new), subject="context")
            return


def _latest_thinking(sent: SentRequest) -> tuple[int, Request] | None:
    """Its message, and the request that led to it. That request vouches for earlier thinking."""
    places = {key: n for n, part in sent.parts(Reasoning) for key in signatures([part])}
    for reply in reversed(sent.issued):
        known = [places[key] for key in signatures(reply.parts) if key in places]
        if known and reply.request and reply.request.messages:
            return known[0], reply.request
    return None


def _contexts(then: Request, now: Request, index: int) -> Iterator[tuple[str, JSON, JSON]]:
    yield "the system prompt", then.system or None, now.system or None
    old_tools, new_tools = _tools(then), _tools(now)
    yield "the set of tools", sorted(old_tools), sorted(new_tools)
    for name, tool in old_tools.items():
        yield f"the tool {show(name, 80)}", tool, new_tools.get(name)
    # A summary by the server stands for all that came before it.
    blocks = (p.value for each in now.messages for p in each.parts if isinstance(p, Opaque))
    if not any(text_at(block, "type") == "compaction" for block in blocks):
        old, new = _said(then.messages), _said(now.messages[:index])
        for pair in zip([*old, None], [*new, None], strict=False):
            yield "the earlier messages", *pair


def _tools(request: Request) -> dict[str, JSON]:
    loaded = (tool for tool in request.tools if not isinstance(tool, DeferredTool))
    return {tool.name: [tool.description, tool.parameters] for tool in loaded}


def _said(messages: Sequence[Message]) -> list[JSON]:
    """Without what may change: cache marks, earlier thinking, and the start of a paused turn."""
    end = max((n for n, each in enumerate(messages, 1) if each.role != "assistant"), default=0)
    said: list[JSON] = []
    for message in messages[:end]:
        for part in message.parts:
            if isinstance(part, TextPart) and part.text.strip():
                said.append({message.role: part.text})
            elif isinstance(part, Call):
                said.append({"call": part.id, part.name: part.arguments})
            elif isinstance(part, Result):
                said.append({"result": part.call_id, "content": part.content})
            elif isinstance(part, Opaque):
                said.append({message.role: {"type": text_at(part.value, "type")}})
    return said
