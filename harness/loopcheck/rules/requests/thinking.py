"""The model's thinking comes back: whole, in its place, and in the field that the server reads."""

from collections.abc import Iterator, Sequence

from loopcheck.data.conversation import Call, Part, Reasoning, TextPart, thoughts_in
from loopcheck.data.display import count, show
from loopcheck.data.reply import Reply
from loopcheck.rules.requests.breach import Breach, Replay, judges, label
from loopcheck.rules.requests.turns import Turn, issued_signatures, signatures
from loopcheck.wire.dialects.chat.reasoning import DEFAULT_FIELD, DETAILS, field_of


@judges("one-thinking-chunk", "text-or-thinking")
def check_layout(replay: Replay) -> Iterator[Breach]:
    for index, message in enumerate(replay.request.messages):
        if message.role != "assistant":
            continue
        content = [p for p in message.parts if isinstance(p, TextPart) or _is_in(p, "content")]
        if thoughts_in(content[1:]):
            where, problem = replay.place(index), "a thinking chunk is not the first of the content"
            yield Breach("one-thinking-chunk", where, problem, "one, in front", _layout(content))
        # llama.cpp hands `reasoning_content` to the template as `thinking`.
        thinking = message.extra.get("thinking") or _reasoning_content(message.parts)
        if thinking and message.text and message.calls:
            problem = "calls come with both text and thinking"
            yield Breach("text-or-thinking", replay.place(index), problem, "one of them", "both")


def missing_field(replay: Replay, turns: Sequence[Turn]) -> Iterator[Breach]:
    # A server that sends `reasoning_details` is a gateway, and not one that wants this field.
    given = (each for reply in replay.issued for each in thoughts_in(reply.parts))
    if not replay.request.thinking and all(_is_in(each, DETAILS) for each in given):
        return
    for turn in turns:
        text = _reasoning_content(turn.parts)
        if not turn.first_call:
            if text is None and replay.calls:
                problem = "thinking is on, but this answer comes without `reasoning_content`"
                yield Breach("answers-reasoned", turn.where, problem)
        elif text is None:
            demand = "calls-reasoned" if turn.current else "earlier-calls-reasoned"
            problem = "thinking is on, but these calls come without `reasoning_content`"
            other = next((f"`{field_of(each)}`" for each in thoughts_in(turn.parts)), None)
            yield Breach(demand, turn.where, problem, other and f"`{DEFAULT_FIELD}`", other)
        elif not text:
            yield Breach("reasoning-filled", turn.where, "`reasoning_content` is empty")


def unsigned_thinking(replay: Replay, turns: Sequence[Turn]) -> Iterator[Breach]:
    given = (thought for reply in replay.issued for thought in thoughts_in(reply.parts))
    never_signed = {thought.text for thought in given if not thought.signature}
    for turn in turns:
        if any(not t.signature and t.text not in never_signed for t in thoughts_in(turn.parts)):
            yield Breach("thinking-intact", turn.where, "a thinking block has no signature")


def changed_thinking(replay: Replay, turns: Sequence[Turn]) -> Iterator[Breach]:
    """Servers are strict about the latest step. Of the steps before it, less is known."""
    may_drop = replay.thinking_mode in ("adaptive", "disabled")
    known = issued_signatures(replay)
    steps = [turn for turn in turns if turn.current or turn is turns[-1]]
    for turn in steps:
        if turn.source is None or turn.first_call is None:
            continue
        is_latest = turn is turns[-1]
        # A turn may join two replies, and a reply that broke off is known only in part.
        added = signatures(turn.parts).keys() - signatures(turn.source.parts).keys()
        is_comparable = turn.source.complete and known.isdisjoint(added)
        if loss := _loss(turn.source, turn.parts):
            # With none in the latest step either, the turn that is continued starts with none.
            is_due = is_latest or (turn is steps[0] and not thoughts_in(turns[-1].parts))
            demand = "reasoning-kept" if is_due else "earlier-reasoning-kept"
            if not may_drop:
                problem = "reasoning that came with these calls is missing"
                yield Breach(demand, turn.where, problem, *loss)
        elif is_comparable and (change := _change(turn.source, turn.parts)):
            demand = "thinking-intact" if is_latest else "earlier-thinking-intact"
            yield Breach(demand, turn.where, *change)


def split_turns(replay: Replay, turns: Sequence[Turn]) -> Iterator[Breach]:
    for turn in turns:
        call, reply = turn.first_call, turn.split_from
        lacks_thoughts = reply and thoughts_in(reply.parts) and not thoughts_in(turn.parts)
        if turn.current and call and lacks_thoughts:
            problem = f"{label(call)} was parted from the calls and reasoning that it came with"
            yield Breach("calls-together", turn.where, problem)


def _loss(reply: Reply, parts: Sequence[Part]) -> tuple[str, str] | None:
    given, sent = thoughts_in(reply.parts), thoughts_in(parts)
    # An empty stand-in keeps the field, but not the reasoning.
    is_hollow = any(t.text for t in given) and not any(t.text or t.signature for t in sent)
    return (_summary(given), _summary(sent)) if len(sent) < len(given) or is_hollow else None


def _change(reply: Reply, parts: Sequence[Part]) -> tuple[str, str, str] | None:
    given, sent = ([thought.text for thought in thoughts_in(each)] for each in (reply.parts, parts))
    if given != sent:
        return "the thinking was changed", show(given), show(sent)
    if _positions(reply.parts) != _positions(parts):
        return "the thinking was moved", _layout(reply.parts), _layout(parts)
    proofs, sent_proofs = list(signatures(reply.parts)), list(signatures(parts))
    if proofs != sent_proofs and sorted(proofs) == sorted(sent_proofs):
        return "the blocks' signatures changed places", show(proofs), show(sent_proofs)
    return None


def _summary(blocks: Sequence[Reasoning]) -> str:
    return f"{count(len(blocks), 'block')}: {show(''.join(block.text for block in blocks), 80)}"


def _is_in(part: Part, field: str) -> bool:
    return isinstance(part, Reasoning) and field_of(part) == field


def _reasoning_content(parts: Sequence[Part]) -> str | None:
    return next((each.text for each in thoughts_in(parts) if _is_in(each, DEFAULT_FIELD)), None)


def _positions(parts: Sequence[Part]) -> list[tuple[bool, bool]]:
    """For each thought, whether text and whether a call comes before it."""
    positions = []
    after_text = after_call = False
    for part in parts:
        if isinstance(part, Reasoning):
            positions.append((after_text, after_call))
        after_text |= isinstance(part, TextPart) and bool(part.text.strip())
        after_call |= isinstance(part, Call)
    return positions


def _layout(parts: Sequence[Part]) -> str:
    kinds = {Reasoning: "thinking", TextPart: "text", Call: "call"}
    return show([kinds.get(type(part), "other") for part in parts])
