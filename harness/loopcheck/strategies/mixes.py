"""An intent under a mix of quirks: how one becomes a cassette, is drawn, and is made smaller."""

from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, TypeVar

from hypothesis import strategies as st
from msgspec.structs import replace

from loopcheck.cassette.save import encode_cassette
from loopcheck.cassette.schema import AnswerDef, Attempt, Cassette
from loopcheck.cassette.setup import arguments_by_tool, joined, spec_of
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.jsontext import JSON
from loopcheck.data.names import TIERS, DialectName
from loopcheck.data.schemas import misfit
from loopcheck.strategies.drafts import VARIANTS, CaseDraft, TurnDraft
from loopcheck.strategies.intent import below
from loopcheck.strategies.quirks import QUIRKS, Quirk
from loopcheck.wire import get_dialect

GENERATED_TIERS = ("spec", "field", "hostile")

_MOST_SIMPLER = 12
_Item = TypeVar("_Item")
_sizes = st.sampled_from((0, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4, 4))
_uses = st.tuples(below(10_000), below(VARIANTS), st.sampled_from((0, 1, 2, None, None, None)))


class QuirkUse(NamedTuple):
    name: str
    variant: int = 0
    turn: int | None = None  # among the turns that it fits; None for all, if it is a habit


@dataclass
class Mix:
    """A generated case, with the plain data that it is built from and that shrinks well."""

    intent: Cassette
    dialect: DialectName
    uses: tuple[QuirkUse, ...] = ()

    def __post_init__(self) -> None:
        case = CaseDraft(self.intent, get_dialect(self.dialect))
        in_order = sorted(self.uses, key=lambda use: list(QUIRKS).index(use.name))
        self.quirks = tuple(use.name for use in in_order if _apply(use, case))  # those that fit
        for turn in case.turns:
            _accept_other_readings(turn)
        faults = tuple(dict.fromkeys(QUIRKS[name].fault for name in self.quirks))
        self.cassette = replace(
            case.cassette,
            id="generated",
            title=f"Generated, with {', '.join(self.quirks) or 'no quirk'}",
            fault=faults[0] if len(faults) == 1 else faults,
            dialects=(self.dialect,),
            about_streaming=any(QUIRKS[name].streamed for name in self.quirks),
            turns=tuple(turn.finished() for turn in case.turns),
        )


def _apply(use: QuirkUse, case: CaseDraft) -> bool:
    quirk = QUIRKS[use.name]
    turns = [turn for turn in case.turns if quirk.works_on(turn.script)]
    if turns and (quirk.once or use.turn is not None):
        turns = [turns[(use.turn or 0) % len(turns)]]
    for turn in turns:
        turn.variant = use.variant
        quirk.change(turn)
        turn.quirks.add(quirk.name)
        case.raise_tier(quirk.tier)
        if turn.script.is_endless or turn.script.times == "forever" or turn.script.status >= 400:
            del case.turns[turn.number + 1 :]  # no loop gets past this turn
    return bool(turns)


def _accept_other_readings(turn: TurnDraft) -> None:
    """A mix with two honest readings is hostile, and accepts both."""
    calls, quirks = turn.script.calls, turn.quirks
    # Nothing marks where one call ends: they can be read as one, with broken arguments.
    no_index = quirks & {"index-all-zero", "index-missing"}
    if len(calls) > 1 and no_index and quirks & {"id-missing", "id-duplicated"}:
        turn.change_calls(run="may")
        turn.case.raise_tier("hostile")
    # A name, with no id, after arguments that are whole can be read as one more call.
    if quirks >= {"id-missing", "header-repeated", "arguments-resent"}:
        others = [replace(call, run="may") for call in calls]
    elif quirks >= {"id-missing", "header-repeated", "arguments-placeholder"}:
        others = [replace(call, arguments={}, run="may") for call in calls if call.arguments]
    else:
        return
    turn.change(calls=(*turn.script.calls, *others))
    turn.case.raise_tier("hostile")


def mixes(
    intents: st.SearchStrategy[Cassette],
    dialects: Sequence[DialectName],
    tiers: Sequence[str],
    quirks: Sequence[Quirk],
    favoured: Container[Quirk] = (),
) -> st.SearchStrategy[Mix]:
    """Mixes of `quirks` whose cases are in one of `tiers`, opened by a favoured one if any fits."""
    needs_a_quirk = "spec" not in tiers
    if needs_a_quirk:
        dialects = [d for d in dialects if any(q.tier in tiers and d in q.dialects for q in quirks)]
    if not dialects:
        raise LoopcheckError(f"none of the chosen quirks makes a {' or '.join(tiers)} case")

    @st.composite
    def mix(draw: st.DrawFn) -> Mix:
        dialect = draw(st.sampled_from(dialects))
        drawn = [draw(_uses) for _ in range(max(draw(_sizes), needs_a_quirk))]
        intent = draw(intents)
        left = [quirk for quirk in quirks if quirk.suits(intent, dialect)]
        choices = [quirk for quirk in left if quirk.tier in tiers]
        choices = [quirk for quirk in choices if quirk in favoured] or choices
        uses: list[QuirkUse] = []
        for choice, variant, turn in drawn:
            if urn := [quirk for quirk in choices for _ in range(quirk.weight)]:
                quirk = urn[choice % len(urn)]
                uses.append(QuirkUse(quirk.name, variant, turn))
                # The first quirk sets the tier. A worse one after it would hide what it shows.
                allowed = TIERS[: TIERS.index(QUIRKS[uses[0].name].tier) + 1]
                choices = left = [q for q in left if q.tier in allowed and quirk.mixes_with(q)]
        return Mix(intent, dialect, tuple(uses))

    return mix().filter(lambda each: each.cassette.tier in tiers)


def shrunk(best: Mix, fails: Callable[[Mix], bool], *, only_quirks: bool = False) -> Mix:
    """The smallest mix that still `fails`. With `only_quirks`, quirks are dropped and no more.

    Hypothesis shrinks choices, in hundreds of runs. A loop can take seconds a run, so this shrinks
    the mix itself, boldest step first, and usually needs a few dozen.
    """
    size = _size(best)
    tried, before = {size}, None
    while before is not best:
        before, position = best, 0
        while step := next(islice(_steps(best, only_quirks), position, None), None):
            intent, uses = step
            candidate = Mix(intent, best.dialect, uses) if _is_valid(intent) else best
            if (new := _size(candidate)) < size and new not in tried and fails(candidate):
                best, size = candidate, new  # the next step moves up to the same place
            else:
                position += 1
            tried.add(new)
    return best


def _steps(mix: Mix, only_quirks: bool) -> Iterator[tuple[Cassette, tuple[QuirkUse, ...]]]:
    yield from ((mix.intent, uses) for uses in ((), *_each_left_out(mix.uses)))
    if not only_quirks:
        yield from ((intent, mix.uses) for intent in _simpler_intents(mix.intent))
        for n, use in enumerate(mix.uses):
            for plainer in (use._replace(turn=0), use._replace(turn=1), use._replace(variant=0)):
                yield mix.intent, _with(mix.uses, n, plainer)


def _size(mix: Mix) -> tuple[int, int, int, str]:
    text = encode_cassette(mix.cassette).decode()
    odd = sum(not (character.isascii() and character.isalnum()) for character in text)
    return len(mix.quirks), len(text) + odd, len(mix.uses), text


def _is_valid(intent: Cassette) -> bool:
    """Whether every call still fits its tool. Tools that are not listed are made to fit."""
    schemas = {tool.name: spec_of(tool).parameters for tool in intent.tools or ()}
    return intent.tools is None or all(
        name in schemas and not misfit(given, schemas[name])
        for name, calls in arguments_by_tool(intent).items()
        for given in calls
    )


def _each_left_out(items: Sequence[_Item]) -> Iterator[tuple[_Item, ...]]:
    return ((*items[:n], *items[n + 1 :]) for n in range(len(items)))


def _with(items: Sequence[_Item], n: int, item: _Item) -> tuple[_Item, ...]:
    return (*items[:n], item, *items[n + 1 :])


def _simpler_intents(intent: Cassette) -> Iterator[Cassette]:
    yield replace(intent, history=(), needs=())
    yield replace(intent, system=None)
    yield replace(intent, policy=replace(intent.policy, max_messages=None))
    yield replace(intent, prompt=Cassette(turns=()).prompt)
    for tools in (None, *_each_left_out(intent.tools or ())):
        yield replace(intent, tools=tools)
    for turns in filter(None, (*zip(intent.turns), *_each_left_out(intent.turns))):
        yield replace(intent, turns=turns)  # one turn alone, or all but one
    for n, turn in enumerate(intent.turns):
        yield from (replace(intent, turns=_with(intent.turns, n, t)) for t in _simpler_turns(turn))
    for n, tool in enumerate(tools := intent.tools or ()):
        for answers in _simpler_answers(tool.answers):
            yield replace(intent, tools=_with(tools, n, replace(tool, answers=answers)))


def _simpler_answers(answers: Sequence[AnswerDef]) -> Iterator[tuple[AnswerDef, ...]]:
    yield from _each_left_out(answers)
    for n, answer in enumerate(answers):
        # A long result has thousands of simpler ones, and its halves are among the first.
        for value in islice(_simpler(answer.returns), _MOST_SIMPLER):
            yield _with(answers, n, replace(answer, returns=value))


def _simpler_turns(turn: Attempt) -> Iterator[Attempt]:
    yield from (replace(turn, calls=calls) for calls in _each_left_out(turn.calls) if calls)
    for text in _simpler(joined(turn.say)):
        if text.strip() or (turn.calls and not text):
            yield replace(turn, say=text)
    yield from (replace(turn, fragment=fragment) for fragment in (16, 1000, 8, 4, 2))
    for n, call in enumerate(turn.calls):
        for arguments in _simpler(call.arguments):
            yield replace(turn, calls=_with(turn.calls, n, replace(call, arguments=arguments)))


def _simpler(value: JSON) -> Iterator[JSON]:
    if isinstance(value, str):
        half = len(value) // 2
        yield from ("", "a", "a" * len(value), "a" * 20, value[:half], value[half:])
        yield from map("".join, _each_left_out(value))
    elif isinstance(value, dict):
        yield from map(dict, ((), *_each_left_out(list(value.items()))))
        yield from (value | {key: new} for key, item in value.items() for new in _inside(item))
    elif isinstance(value, list):
        yield from [value[: len(value) // 2]] if len(value) > _MOST_SIMPLER else ()
        yield from map(list, _each_left_out(value))
        for n, item in enumerate(value):
            yield from (list(_with(value, n, new)) for new in _inside(item))
    elif type(value) in (int, float):
        yield from (0, 1)


def _inside(value: JSON) -> Iterator[JSON]:
    """Simpler values for a place where any type may do."""
    if isinstance(value, dict | list):
        yield from ("a", *(value.values() if isinstance(value, dict) else value))
    yield from _simpler(value)
