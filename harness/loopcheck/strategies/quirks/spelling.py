"""Quirks of how text and arguments are spelt, and cut into deltas."""

import json
import re
from itertools import accumulate, pairwise
from random import Random

from loopcheck.cassette.schema import Attempt
from loopcheck.cassette.turns import joined
from loopcheck.data.jsontext import dumps
from loopcheck.playback.script import script_of
from loopcheck.strategies.draft import Turn
from loopcheck.strategies.quirks.quirk import (
    ANTHROPIC,
    CHAT,
    GEMINI,
    RESPONSES,
    TEXT_ARGUMENTS,
    Family,
    has_calls,
    has_empty_call,
    has_parallel_calls,
    pick,
    share,
)

FAMILY = Family()
quirk = FAMILY.quirk

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


@quirk(
    "spec",
    "Arguments are indented, or spelt with `\\u` escapes.",
    dialects=TEXT_ARGUMENTS,
    fits=has_calls,
    claims="spelling",
)
def json_respelt(turn: Turn, knob: int) -> None:
    turn.respell(lambda call, _: json.dumps(call.arguments, indent=pick(knob, None, 1)))


@quirk("spec", "Deltas have uneven lengths, and some are empty.", claims="spelling")
def uneven_deltas(turn: Turn, knob: int) -> None:
    def cut(text: str) -> list[str]:
        places = sorted(Random(knob).choices(range(len(text) + 1), k=1 + knob % 4))
        return [text[start:end] for start, end in pairwise([0, *places, len(text)])]

    turn.respell(lambda call, _: cut(dumps(call.arguments)))
    if turn.script.say:
        turn.change(say=tuple(cut(joined(turn.script.say))))


def _has_astral(script: Attempt) -> bool:
    return bool(_ASTRAL.search(dumps([script.say, [call.arguments for call in script.calls]])))


def _between_surrogates(deltas: list[str]) -> list[str]:
    pieces = []
    for delta in deltas:
        if found := _ASTRAL.search(delta):
            high, low = divmod(ord(found[0]) - 0x10000, 0x400)
            pieces.append(delta[: found.start()] + chr(0xD800 + high))
            delta = chr(0xDC00 + low) + delta[found.end() :]
        pieces.append(delta)
    return pieces


@quirk(
    "field",
    "A delta ends between the two halves of a surrogate pair.",
    fits=_has_astral,
    luck=2,
    claims="arguments fragments",
)
def surrogate_split(turn: Turn, _knob: int) -> None:
    if turn.case.dialect.name != GEMINI:
        turn.respell(lambda _, fragments: _between_surrogates(fragments))
    if turn.script.say:
        turn.change(say=tuple(_between_surrogates(list(script_of(turn.script, 0).text))))


@quirk(
    "spec",
    "The fragments of parallel calls alternate.",
    dialects=[CHAT, RESPONSES],
    fits=has_parallel_calls,
    claims="order",
    luck=3,
)
def interleaved(turn: Turn, _knob: int) -> None:
    turn.change(interleave=True)


@quirk(
    "spec",
    "A call without arguments has a blank delta, or none.",
    dialects=[ANTHROPIC],
    fits=has_empty_call,
    claims="arguments",
)
def empty_tool_input(turn: Turn, knob: int) -> None:
    turn.respell(lambda call, fragments: fragments if call.arguments else [""] * (knob % 2))


@quirk(
    "field",
    "A call without arguments sends nothing, or `null`, in place of `{}`.",
    dialects=[CHAT, RESPONSES],
    fits=has_empty_call,
    claims="arguments",
)
def arguments_empty(turn: Turn, knob: int) -> None:
    turn.respell(lambda call, fragments: fragments if call.arguments else pick(knob, "", "null"))


@quirk(
    "field",
    "Arguments are a JSON string that holds the object.",
    dialects=[CHAT, RESPONSES],
    fits=has_calls,
    claims="arguments",
)
def arguments_double_encoded(turn: Turn, _knob: int) -> None:
    turn.respell(lambda _, fragments: dumps("".join(fragments)))


@quirk(
    "field",
    "Each fragment repeats all the arguments so far.",
    dialects=[CHAT],
    fits=has_calls,
    claims="arguments fragments",
)
def arguments_cumulative(turn: Turn, _knob: int) -> None:
    turn.respell(lambda _, fragments: list(accumulate(filter(None, fragments))))


@quirk(
    "field",
    "The whole arguments come a second time.",
    dialects=[CHAT],
    fits=has_calls,
    claims="arguments",
)
def arguments_resent(turn: Turn, knob: int) -> None:
    spell = json.dumps if knob % 2 else dumps
    turn.respell(lambda call, fragments: [*fragments, spell(call.arguments)])


@quirk(
    "field",
    "A `{}` comes before the real arguments.",
    dialects=[CHAT],
    fits=has_calls,
    claims="arguments ending",
)
def arguments_placeholder(turn: Turn, _knob: int) -> None:
    turn.respell(lambda call, fragments: ["{}", *fragments] if call.arguments else fragments)


@quirk(
    "hostile",
    "A call's arguments are not JSON. A repair is sound if it finds what was meant.",
    dialects=TEXT_ARGUMENTS,
    fits=has_calls,
    claims="arguments",
    once=True,
)
def arguments_invalid(turn: Turn, knob: int) -> None:
    position = knob // 3 % len(turn.script.calls)
    text = dumps(turn.script.calls[position].arguments)
    turn.change_call(position, raw=pick(knob, f"{text}}}<|endof", f"{text[:-1]},}}", text[:-1]))


def _cut_last_call(turn: Turn, knob: int) -> None:
    text = dumps(turn.script.calls[-1].arguments)
    turn.change_call(-1, raw=text[: 1 + share(knob, text[1:])])


@quirk(
    "hostile",
    "A call's arguments stop part-way, yet the turn finishes as usual.",
    dialects=TEXT_ARGUMENTS,
    fits=has_calls,
    claims="arguments",
    once=True,
)
def arguments_cut_short(turn: Turn, knob: int) -> None:
    _cut_last_call(turn, knob)


@quirk(
    "hostile",
    "The token limit ends a call's arguments. Earlier calls of the turn may run.",
    dialects=TEXT_ARGUMENTS,
    fits=has_calls,
    claims="arguments ending",
    once=True,
)
def token_limit_in_call(turn: Turn, knob: int) -> None:
    _cut_last_call(turn, knob)
    turn.excuse_calls(but=len(turn.script.calls) - 1)
    turn.change(finish="length")
