"""Reasoning, signatures and encrypted items come back, unchanged and in place."""

import base64
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from loopcheck.data.conversation import Call, Part, Reasoning, TextPart
from loopcheck.data.display import count, show
from loopcheck.data.jsontext import same
from loopcheck.data.reply import Reply
from loopcheck.rules.requests.breach import Breach, Replay, label

# What Gemini takes in place of a signature. SDKs that hold signatures as bytes send them encoded.
_PLACEHOLDERS = ("skip_thought_signature_validator", "context_engineering_is_the_way_to_go")


@dataclass(slots=True)
class _Turn:
    """What the assistant said in one go, as it was replayed."""

    index: int  # of its first message
    parts: list[Part]
    current: bool = True  # no user has spoken since

    @property
    def first_call(self) -> Call | None:
        return next((part for part in self.parts if isinstance(part, Call)), None)


def check_reasoning(replay: Replay) -> Iterator[Breach]:
    if not replay.profile.checks_reasoning:
        return
    turns = _turns(replay)
    yield from _unsigned_calls(replay, turns)
    yield from _unreasoned_calls(replay, turns)
    yield from _unsigned_reasoning(replay, turns)
    # Only the latest turn is compared: each earlier one was the latest in an earlier request.
    if turns:
        outcomes = [list(_compare(replay, turns[-1], each)) for each in _sources(replay, turns[-1])]
        yield from min(outcomes, key=len, default=[])


def _turns(replay: Replay) -> list[_Turn]:
    turns: list[_Turn] = []
    last_user = -1
    for index, message in enumerate(replay.request.messages):
        if message.role == "assistant":
            if replay.starts_turn(index):
                turns.append(_Turn(index, []))
            turns[-1].parts += message.parts
        elif message.role == "user" and not message.results:
            last_user = index
    for turn in turns:
        turn.current = turn.index > last_user
    return turns


def _sources(replay: Replay, turn: _Turn) -> list[Reply]:
    """The replies that `turn` may be the replay of. Loops rewrite ids, and models repeat calls."""
    if (call := turn.first_call) is None:
        return []
    firsts = [(calls[0], reply) for reply in replay.issued if (calls := reply.calls)]
    return [reply for first, reply in firsts if call.id and first.id == call.id] or [
        reply
        for first, reply in firsts
        if first.name == call.name and same(first.arguments, call.arguments)
    ]


def _unsigned_calls(replay: Replay, turns: Sequence[_Turn]) -> Iterator[Breach]:
    # A loop cannot be blamed for a signature that the server never gave.
    never_signed = {
        calls[0].name
        for reply in replay.issued
        if (calls := reply.calls) and not calls[0].signature
    }
    for turn in turns:
        call = turn.first_call
        if turn.current and call and not call.signature and call.name not in never_signed:
            problem = f"{label(call)} is the first of its turn and has no signature"
            yield Breach("calls-signed", replay.place(turn.index), problem)


def _unreasoned_calls(replay: Replay, turns: Sequence[_Turn]) -> Iterator[Breach]:
    request = replay.request
    if not request.thinking and not any(_thoughts(reply.parts) for reply in replay.issued):
        return
    for turn in turns:
        if turn.first_call and not _thoughts(turn.parts):
            demand = "calls-reasoned" if turn.current else "earlier-calls-reasoned"
            problem = "thinking is on, but these calls come without `reasoning_content`"
            yield Breach(demand, replay.place(turn.index), problem)


def _unsigned_reasoning(replay: Replay, turns: Sequence[_Turn]) -> Iterator[Breach]:
    unstored = replay.request.extra.get("store") is False
    never_signed = {
        thought.text
        for reply in replay.issued
        for thought in _thoughts(reply.parts)
        if not thought.signature
    }
    for turn in turns:
        for thought in _thoughts(turn.parts):
            if thought.signature:
                continue
            where = replay.place(turn.index)
            if unstored and thought.extra.get("id"):
                problem = "with `store: false`, a reasoning item needs its encrypted content"
                yield Breach("reasoning-resolvable", where, problem)
            if thought.text not in never_signed:
                yield Breach("thinking-intact", where, "a thinking block has no signature")


def _compare(replay: Replay, turn: _Turn, reply: Reply) -> Iterator[Breach]:
    """The breaches that this profile minds, if `turn` is the replay of `reply`."""
    where = replay.place(turn.index)
    for breach in (
        *_compare_signatures(where, turn, reply),
        *_compare_thoughts(where, turn, reply),
    ):
        if breach.demand == "reasoning-kept" and _may_drop_thinking(replay):
            continue
        if breach.demand in replay.profile.demands:
            yield breach


def _may_drop_thinking(replay: Replay) -> bool:
    setting = replay.request.extra.get("thinking")
    return isinstance(setting, dict) and setting.get("type") in ("adaptive", "disabled")


def _compare_signatures(where: str, turn: _Turn, reply: Reply) -> Iterator[Breach]:
    issued, sent = _signatures(reply.parts), _signatures(turn.parts)
    expected = show(next(iter(issued.values()), None), 60)
    if foreign := [sent[key] for key in sent if key not in issued and key not in _PLACEHOLDER_KEYS]:
        problem = "a signature or encrypted item is not one that the server gave"
        yield Breach("signatures-intact", where, problem, expected, show(foreign[0], 60))
    elif lost := [issued[key] for key in issued if key not in sent]:
        problem = "a signature that the server gave is missing"
        yield Breach("signatures-kept", where, problem, show(lost[0], 60), "nothing")


def _compare_thoughts(where: str, turn: _Turn, reply: Reply) -> Iterator[Breach]:
    issued, sent = _thoughts(reply.parts), _thoughts(turn.parts)
    texts = [thought.text for thought in issued], [thought.text for thought in sent]
    # An empty stand-in keeps the field, but not the reasoning.
    if len(sent) < len(issued) or (any(texts[0]) and not any(t.text or t.signature for t in sent)):
        problem = "reasoning that came with these calls is missing"
        expected = f"{count(len(issued), 'block')}: {show(''.join(texts[0]), 80)}"
        actual = f"{count(len(sent), 'block')}: {show(''.join(texts[1]), 80)}"
        yield Breach("reasoning-kept", where, problem, expected, actual)
    elif texts[0] != texts[1]:
        yield Breach("thinking-intact", where, "the thinking was changed", *map(show, texts))
    elif _positions(reply.parts) != _positions(turn.parts):
        layouts = _layout(reply.parts), _layout(turn.parts)
        yield Breach("thinking-intact", where, "the thinking was moved", *layouts)


def _thoughts(parts: Sequence[Part]) -> list[Reasoning]:
    return [part for part in parts if isinstance(part, Reasoning)]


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


def _signatures(parts: Sequence[Part]) -> dict[str, str]:
    return {
        _spelling(part.signature): part.signature
        for part in parts
        if isinstance(part, Reasoning | TextPart | Call) and part.signature
    }


def _spelling(signature: str) -> str:
    """One spelling for both base64 alphabets, with padding or without."""
    return signature.replace("-", "+").replace("_", "/").rstrip("=")


_PLACEHOLDER_KEYS = {
    _spelling(form)
    for text in _PLACEHOLDERS
    for form in (text, base64.b64encode(text.encode()).decode())
}
