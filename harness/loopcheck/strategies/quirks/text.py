"""Quirks of how text and arguments are spelt, and cut into deltas."""

import json
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, pairwise
from random import Random

from loopcheck.cassette.setup import joined
from loopcheck.data.jsontext import dumps
from loopcheck.strategies.drafts import TurnDraft
from loopcheck.strategies.quirks.quirk import (
    ANTHROPIC,
    ASTRAL,
    CHAT,
    RESPONSES,
    TEXT_ARGUMENTS,
    Quirk,
)

quirk = partial(Quirk, fits="calls", claims="arguments")


@quirk("spec", TEXT_ARGUMENTS, claims="spelling")
def json_respelt(turn: TurnDraft) -> None:
    indent = turn.pick(None, 1)
    turn.respell(lambda call, _: json.dumps(call.arguments, indent=indent))


@Quirk("spec", claims="spelling")
def uneven_deltas(turn: TurnDraft) -> None:
    def cut(text: str) -> tuple[str, ...]:
        places = Random(turn.variant).choices(range(len(text) + 1), k=1 + turn.variant % 4)
        return tuple(text[start:end] for start, end in pairwise([0, *sorted(places), len(text)]))

    turn.respell(lambda call, _: cut(dumps(call.arguments)))
    if turn.script.say:
        turn.change(say=cut(joined(turn.script.say)))


def _between_surrogates(deltas: Sequence[str]) -> tuple[str, ...]:
    pieces = []
    for delta in deltas:
        if found := ASTRAL.search(delta):
            high, low = divmod(ord(found[0]) - 0x10000, 0x400)
            pieces.append(delta[: found.start()] + chr(0xD800 + high))
            delta = chr(0xDC00 + low) + delta[found.end() :]
        pieces.append(delta)
    return tuple(pieces)


@Quirk("field", fits="astral", claims="arguments fragments", luck=2)
def surrogate_split(turn: TurnDraft) -> None:
    if turn.streams_arguments:
        turn.respell(lambda _, fragments: _between_surrogates(fragments))
    if turn.script.say:
        turn.change(say=_between_surrogates(turn.in_deltas.text))


@Quirk("spec", CHAT + RESPONSES, fits="parallel", claims="order", luck=3)
def interleaved(turn: TurnDraft) -> None:
    turn.change(interleave=True)


@quirk("spec", ANTHROPIC, fits="empty-call")
def empty_tool_input(turn: TurnDraft) -> None:
    nothing: Sequence[str] = turn.pick([], [""])
    turn.respell(lambda call, fragments: fragments if call.arguments else nothing)


@quirk("field", CHAT + RESPONSES, fits="empty-call")
def arguments_empty(turn: TurnDraft) -> None:
    nothing = turn.pick("", "null")
    turn.respell(lambda call, fragments: fragments if call.arguments else nothing)


@quirk("field", CHAT + RESPONSES)
def arguments_double_encoded(turn: TurnDraft) -> None:
    turn.respell(lambda _, fragments: dumps("".join(fragments)))


@quirk("field", CHAT, claims="arguments fragments")
def arguments_cumulative(turn: TurnDraft) -> None:
    turn.respell(lambda _, fragments: list(accumulate(filter(None, fragments))))


@quirk("field", CHAT)
def arguments_resent(turn: TurnDraft) -> None:
    spell = json.dumps if turn.pick(False, True) else dumps
    turn.respell(lambda call, fragments: [*fragments, spell(call.arguments)])


@quirk("field", CHAT, claims="arguments ending")
def arguments_placeholder(turn: TurnDraft) -> None:
    turn.respell(lambda call, fragments: ["{}", *fragments] if call.arguments else fragments)


@quirk("hostile", TEXT_ARGUMENTS, once=True)
def arguments_invalid(turn: TurnDraft) -> None:
    position, call = turn.pick(*enumerate(turn.script.calls))
    turn.change_call(position, raw=dumps(call.arguments)[:-1] + turn.pick("}}<|endof", ",}"))


@quirk("hostile", TEXT_ARGUMENTS, "arguments-truncated", once=True)
def arguments_cut_short(turn: TurnDraft) -> None:
    text = dumps(turn.script.calls[-1].arguments)
    turn.change_call(-1, raw=text[: turn.somewhere(range(1, len(text)))])


@quirk("hostile", TEXT_ARGUMENTS, "call-cut", claims="arguments ending", once=True)
def token_limit_in_call(turn: TurnDraft) -> None:
    """The token limit ends a call's arguments. Earlier calls of the turn may run."""
    arguments_cut_short.change(turn)
    turn.change_calls(run="may")
    turn.change_call(-1, run="must")
    turn.change(finish="length")
