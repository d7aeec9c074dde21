"""Quirks of what the model asks for, and of the ids that it gives its calls."""

from msgspec.structs import replace

from loopcheck.cassette.schema import AnswerDef, CallDef, ToolDef
from loopcheck.cassette.tools import tools_of
from loopcheck.data.jsontext import JSON, canonical
from loopcheck.strategies.draft import Turn
from loopcheck.strategies.quirks.quirk import (
    CHAT,
    GEMINI,
    TEXT_ARGUMENTS,
    Family,
    has_calls,
    has_parallel_calls,
    pick,
)

FAMILY = Family()
quirk = FAMILY.quirk

# These put a tool of their own on offer, so they are left out where the user brings the tools.
BRING_A_TOOL = ("big-integer", "large-arguments", "many-calls")


@quirk("spec", "The model reasons first, with a signature where there are any.", streamed=False)
def reasoning(turn: Turn, _knob: int) -> None:
    turn.change(think="Hmm.")


def _ask(turn: Turn, name: str, kind: str, *values: JSON) -> None:
    turn.case.offer(ToolDef(name=name, takes={"value": kind}))
    turn.change(calls=tuple(CallDef(name=name, arguments={"value": value}) for value in values))


@quirk(
    "spec",
    "An argument is an integer past 2^53.",
    fits=lambda script: len(script.calls) == 1 and bool(script.calls[0].arguments),
    claims="calls",
    once=True,
    streamed=False,
)
def big_integer(turn: Turn, knob: int) -> None:
    _ask(turn, "get_order", "integer", pick(knob, 2**53 + 1, 2**63 - 1, -(2**63), 2**64 + 1))


@quirk(
    "spec",
    "A call's arguments take 70 to 300 KB.",
    fits=has_calls,
    once=True,
    alone=True,
    streamed=False,
)
def large_arguments(turn: Turn, knob: int) -> None:
    _ask(turn, "save", "string", "and on, " * pick(knob, 37_500, 9_000))
    turn.change(fragment=pick(knob // 2, 1_000_000, 4096))


@quirk("spec", "A turn has a dozen calls.", fits=has_calls, once=True, alone=True, streamed=False)
def many_calls(turn: Turn, _knob: int) -> None:
    _ask(turn, "get_page", "integer", *range(12))


@quirk(
    "spec",
    "The model makes the same call twice, on purpose.",
    fits=has_parallel_calls,
    claims="calls",
    streamed=False,
)
def same_call_twice(turn: Turn, _knob: int) -> None:
    first, *others = turn.script.calls
    turn.change(calls=(first, *others[:-1], first))


@quirk(
    "hostile",
    "The model calls a tool that is not on offer, perhaps by an illegal name.",
    fits=has_calls,
    claims="calls",
    once=True,
    streamed=False,
)
def undeclared_call(turn: Turn, knob: int) -> None:
    tools = tools_of(turn.case.cassette)
    turn.case.change(tools=tools)
    name = pick(knob // 3, "erase", "multi_tool_use.parallel")
    while name in (tool.name for tool in tools):
        name += "_all"
    turn.change_call(knob % len(turn.script.calls), name=name)


@quirk("hostile", "A tool raises.", fits=has_calls, claims="calls", once=True, streamed=False)
def tool_raises(turn: Turn, knob: int) -> None:
    name = pick(knob, *turn.script.calls).name
    tool = next(tool for tool in tools_of(turn.case.cassette) if tool.name == name)
    turn.case.offer(replace(tool, answers=(AnswerDef(raises="the service is down"),)))


@quirk(
    "hostile",
    "The model never stops calling tools.",
    fits=has_calls,
    once=True,
    alone=True,
    streamed=False,
)
def calls_forever(turn: Turn, knob: int) -> None:
    turn.change(times="forever")
    turn.case.change(max_turns=turn.number + pick(knob, 2, 1, 3))
    del turn.case.turns[turn.number + 1 :]


def _give_all(turn: Turn, id: str | None) -> None:
    for position in range(len(turn.script.calls)):
        turn.change_call(position, id=id)


@quirk(
    "spec",
    "Gemini's calls have no id.",
    dialects=[GEMINI],
    fits=has_calls,
    claims="id",
    streamed=False,
)
def calls_without_ids(turn: Turn, _knob: int) -> None:
    _give_all(turn, None)


@quirk(
    "field",
    "Calls have no id, or an empty one.",
    dialects=[CHAT],
    fits=has_calls,
    claims="id",
    streamed=False,
)
def id_missing(turn: Turn, knob: int) -> None:
    _give_all(turn, pick(knob, None, ""))


@quirk(
    "field",
    "The calls of a turn share one id. An equal call may be a resend, which makes it hostile.",
    dialects=TEXT_ARGUMENTS,
    fits=has_parallel_calls,
    claims="id",
    streamed=False,
)
def id_duplicated(turn: Turn, _knob: int) -> None:
    _give_all(turn, f"shared{turn.number:03}")
    keys = [canonical([call.name, call.arguments]) for call in turn.script.calls]
    for position, key in enumerate(keys):
        if key in keys[:position]:
            turn.change_call(position, run="may")
            turn.case.raise_tier("hostile")


@quirk(
    "field",
    "Ids start afresh in every turn, and repeat those of the history.",
    fits=has_calls,
    claims="id",
    streamed=False,
)
def id_reused(turn: Turn, _knob: int) -> None:
    earlier = [call.id for step in turn.case.cassette.history for call in step.calls]
    ids = [id for id in earlier if id.startswith("call_")]
    for position in range(len(turn.script.calls)):
        turn.change_call(
            position, id=ids[position] if position < len(ids) else f"call{position:05}"
        )
