"""Signatures and encrypted reasoning come back as the server gave them."""

import base64
import re
from collections.abc import Iterator, Sequence

from loopcheck.data.conversation import Call, Part, Reasoning, TextPart, thoughts_in
from loopcheck.data.display import show
from loopcheck.rules.requests.breach import Breach, Replay, label
from loopcheck.rules.requests.turns import Turn, issued_signatures, signatures, spelling
from loopcheck.wire.dialects.chat.reasoning import format_of
from loopcheck.wire.writing.requests import PLACEHOLDER_SIGNATURE

# What Gemini takes in place of a signature. SDKs that hold signatures as bytes send them encoded.
_PLACEHOLDERS = {
    spelling(form)
    for text in (PLACEHOLDER_SIGNATURE, "context_engineering_is_the_way_to_go")
    for form in (text, base64.b64encode(text.encode()).decode())
}
_BASE64 = re.compile(r"[A-Za-z0-9+/\r\n]+")


def unsigned_calls(replay: Replay, turns: Sequence[Turn]) -> Iterator[Breach]:
    # A loop cannot be blamed for a signature that the server never gave.
    never_signed = {
        calls[0].name
        for reply in replay.issued
        if (calls := reply.calls) and not calls[0].signature
    }
    for turn in turns:
        call = turn.first_call
        if not turn.current or call is None or call.signature:
            continue
        if turn.source.calls[0].signature if turn.source else call.name not in never_signed:
            problem = f"{label(call)} is the first of its turn and has no signature"
            yield Breach("calls-signed", turn.where, problem)


def changed_signatures(replay: Replay, turns: Sequence[Turn]) -> Iterator[Breach]:
    known = issued_signatures(replay)
    reaches_gemini = replay.profile.dialect in ("gemini", "openai-chat")
    placeholders = _PLACEHOLDERS if reaches_gemini else set()
    for turn in turns:
        sent = signatures(turn.parts)
        if turn.source:
            yield from _compare(turn, signatures(turn.source.parts), sent, known, placeholders)
        for key, part in sent.items():
            if key not in known and not _is_base64(key):
                actual = show(part.signature, 60)
                problem = "a signature is not whole base64"
                yield Breach("signatures-base64", turn.where, problem, "base64", actual)


def lost_details(replay: Replay, turns: Sequence[Turn]) -> Iterator[Breach]:
    """What OpenRouter's upstreams check in `reasoning_details`. An entry's format names its own."""
    for turn in turns:
        if turn.source is None:
            continue
        sent = signatures(thoughts_in(turn.parts))
        for key, given in signatures(turn.source.parts).items():
            upstream = format_of(given) if isinstance(given, Reasoning) else ""
            if upstream.startswith("google-gemini"):
                is_due = turn.current and turn.first_call and "gemini-2" not in replay.request.model
                if is_due and not sent:
                    problem = "these calls come without their signed `reasoning_details`"
                    expected = show(given.signature, 60)
                    yield Breach("details-kept", turn.where, problem, expected, "nothing")
            elif upstream.startswith("anthropic") and key in sent and turn.source.complete:
                texts = _text(given), _text(sent[key])
                if texts[0] != texts[1]:
                    problem = "a `reasoning_details` entry lacks the text that its signature covers"
                    yield Breach("details-whole", turn.where, problem, *map(show, texts))


def _compare(
    turn: Turn,
    given: dict[str, Reasoning | TextPart | Call],
    sent: dict[str, Reasoning | TextPart | Call],
    known: set[str],
    placeholders: set[str],
) -> Iterator[Breach]:
    lost = [part for key, part in given.items() if key not in sent]
    # Another reply's signature is in order beside this one's, since a turn may join two replies.
    own = given.keys() if lost else known
    foreign = [part for key, part in sent.items() if key not in own and key not in placeholders]
    # The rest of a reply that broke off may have held any signature.
    if foreign and turn.source and turn.source.complete:
        expected = show(next((part.signature for part in (*lost, *given.values())), None), 60)
        problem = "a signature or encrypted item is not one that the server gave"
        actual = show(foreign[0].signature, 60)
        yield Breach("signatures-intact", turn.where, problem, expected, actual)
    elif lost and turn.current and turn.first_call:
        problem = "a signature that the server gave is missing"
        yield Breach("signatures-kept", turn.where, problem, show(lost[0].signature, 60), "nothing")
    for key, part in sent.items():
        if key in given and (places := (_place(given[key]), _place(part)))[0] != places[1]:
            problem = "a signature was moved to another part"
            yield Breach("signatures-in-place", turn.where, problem, *places)


def _is_base64(key: str) -> bool:
    digits = len(key) - key.count("\n") - key.count("\r")
    return digits % 4 != 1 and _BASE64.fullmatch(key) is not None


def _place(part: Part) -> str:
    if isinstance(part, Call):
        return "on a call"
    return "on thinking" if isinstance(part, Reasoning) else "on text"


def _text(part: Part) -> str:
    return part.text if isinstance(part, Reasoning) else ""
