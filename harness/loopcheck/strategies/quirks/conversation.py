"""Quirks of what the model asks for, and of the ids that it gives its calls."""

from functools import partial

from msgspec.structs import replace

from loopcheck.cassette.schema import AnswerDef, CallDef, ToolDef
from loopcheck.cassette.setup import tools_of
from loopcheck.data.jsontext import JSON, canonical
from loopcheck.strategies.drafts import TurnDraft
from loopcheck.strategies.quirks.quirk import CHAT, GEMINI, TEXT_ARGUMENTS, Quirk

quirk = partial(Quirk, fits="calls", streamed=False)

# These put a tool of their own on offer, so they are left out where the user brings the tools.
BRING_A_TOOL = ("big-integer", "large-arguments", "many-calls")

reasoning = Quirk("spec", streamed=False).sets(think="Hmm.")


def _ask(turn: TurnDraft, name: str, kind: str, *values: JSON) -> None:
    turn.case.offer(ToolDef(name=name, takes={"value": kind}))
    turn.change(calls=tuple(CallDef(name=name, arguments={"value": value}) for value in values))


@quirk("spec", fits="one-call-with-arguments", claims="calls", once=True)
def big_integer(turn: TurnDraft) -> None:
    _ask(turn, "get_order", "integer", turn.pick(2**53 + 1, 2**63 - 1, -(2**63), 2**64 + 1))


@quirk("spec", once=True, alone=True)
def large_arguments(turn: TurnDraft) -> None:
    _ask(turn, "save", "string", "and on, " * turn.pick(37_500, 9_000))
    turn.change(fragment=turn.pick(1_000_000, 4096))


@quirk("spec", once=True, alone=True)
def many_calls(turn: TurnDraft) -> None:
    _ask(turn, "get_page", "integer", *range(12))


@quirk("spec", fits="parallel", claims="calls")
def same_call_twice(turn: TurnDraft) -> None:
    turn.change(calls=(*turn.script.calls[:-1], turn.script.calls[0]))


@quirk("hostile", claims="calls", once=True)
def undeclared_call(turn: TurnDraft) -> None:
    tools = tools_of(turn.case.cassette)
    turn.case.change(tools=tools)
    name = turn.pick("erase", "multi_tool_use.parallel")
    while name in (tool.name for tool in tools):
        name += "_all"
    turn.change_call(turn.pick(*range(len(turn.script.calls))), name=name)


@quirk("hostile", claims="calls", once=True)
def tool_raises(turn: TurnDraft) -> None:
    name = turn.pick(*turn.script.calls).name
    tool = next(tool for tool in tools_of(turn.case.cassette) if tool.name == name)
    turn.case.offer(replace(tool, answers=(AnswerDef(raises="the service is down"),)))


@quirk("hostile", once=True, alone=True)
def calls_forever(turn: TurnDraft) -> None:
    turn.change(times="forever")
    turn.case.change(max_turns=turn.number + turn.pick(2, 1, 3))
    turn.end_the_case()


@quirk("spec", GEMINI, claims="id")
def calls_without_ids(turn: TurnDraft) -> None:
    turn.change_calls(id=None)


@quirk("field", CHAT, claims="id")
def id_missing(turn: TurnDraft) -> None:
    turn.change_calls(id=turn.pick(None, ""))


@quirk("field", TEXT_ARGUMENTS, "id-duplicate", fits="parallel", claims="id")
def id_duplicated(turn: TurnDraft) -> None:
    turn.change_calls(id=f"shared{turn.number:03}")
    keys = [canonical([call.name, call.arguments]) for call in turn.script.calls]
    for position, key in enumerate(keys):
        if key in keys[:position]:  # an equal call may be a resend
            turn.change_call(position, run="may")
            turn.case.raise_tier("hostile")


@quirk("field", claims="id")
def id_reused(turn: TurnDraft) -> None:
    """Ids start afresh in every turn, and repeat those of the history."""
    earlier = [call.id for step in turn.case.cassette.history for call in step.calls]
    ids = dict(enumerate(id for id in earlier if id.startswith("call_")))
    for position in range(len(turn.script.calls)):
        turn.change_call(position, id=ids.get(position, f"call{position:05}"))
