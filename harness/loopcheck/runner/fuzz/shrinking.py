"""Makes a failing mix smaller.

Hypothesis shrinks choices, in hundreds of runs. A loop can take seconds a run, so this shrinks
the mix itself, boldest step first, and usually needs a few dozen.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from msgspec.structs import replace

from loopcheck.cassette.save import dump_cassette
from loopcheck.cassette.schema import Attempt, Cassette
from loopcheck.cassette.setup import arguments_by_tool, joined, spec_of
from loopcheck.data.jsontext import JSON
from loopcheck.data.schemas import misfit
from loopcheck.strategies.mixes import Mix

_Item = TypeVar("_Item")


def shrunk(best: Mix, fails: Callable[[Mix], bool], steps: Callable[[Mix], Iterator[Mix]]) -> Mix:
    """The smallest mix that still `fails`, among those that `steps` lead to."""
    size = _size(best)
    tried, before = {size}, None
    while before is not best:
        before, position = best, 0
        while candidate := next(islice(steps(best), position, None), None):
            new = _size(candidate) if _is_valid(candidate.intent) else size
            if new < size and new not in tried and fails(candidate):
                best, size = candidate, new  # the next candidate moves up to the same place
            else:
                position += 1
            tried.add(new)
    return best


def fewer_quirks(mix: Mix) -> Iterator[Mix]:
    return (Mix(mix.intent, mix.dialect, uses) for uses in ((), *_each_left_out(mix.uses)))


def simpler_mixes(mix: Mix) -> Iterator[Mix]:
    yield from fewer_quirks(mix)
    yield from (Mix(intent, mix.dialect, mix.uses) for intent in _simpler_intents(mix.intent))
    for n, use in enumerate(mix.uses):
        for plainer in (use._replace(turn=0), use._replace(turn=1), use._replace(variant=0)):
            yield Mix(mix.intent, mix.dialect, _with(mix.uses, n, plainer))


def _size(mix: Mix) -> tuple[int, int, int, str]:
    text = dump_cassette(mix.cassette)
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
    for tools in (None, *_each_left_out(intent.tools or ())):
        yield replace(intent, tools=tools)
    for turns in filter(None, (*zip(intent.turns), *_each_left_out(intent.turns))):
        yield replace(intent, turns=turns)  # one turn alone, or all but one
    for n, turn in enumerate(intent.turns):
        yield from (replace(intent, turns=_with(intent.turns, n, t)) for t in _simpler_turns(turn))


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
