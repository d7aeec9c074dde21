"""Makes a failing recipe smaller.

Hypothesis shrinks choices, in hundreds of runs. A loop can take seconds a run, so this shrinks
the recipe itself, boldest step first, and usually needs a few dozen.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, TypeVar

import msgspec

from loopcheck.cassette.save import dump_cassette
from loopcheck.cassette.schema import Attempt, Cassette
from loopcheck.cassette.tools import spec_of
from loopcheck.cassette.turns import joined
from loopcheck.data.jsontext import JSON
from loopcheck.data.schemas import misfit
from loopcheck.strategies.recipe import Recipe

Fails = Callable[[Recipe], bool]
_Step = Callable[[Recipe], Iterator[Recipe]]
_Item = TypeVar("_Item")
_edit = msgspec.structs.replace


def fewest_quirks(recipe: Recipe, fails: Fails) -> Recipe:
    """`recipe` with only the quirks that the failure needs."""
    return _shrink(recipe, fails, [_fewer_twists])


def smallest(recipe: Recipe, fails: Fails) -> Recipe:
    steps = [_fewer_twists, _less_around, _fewer_turns, _simpler_turns, _simpler_twists]
    return _shrink(recipe, fails, steps)


def _shrink(best: Recipe, fails: Fails, steps: Sequence[_Step]) -> Recipe:
    size = _size(best)
    tried = {size}
    before = None
    while before is not best:
        before = best
        for step in steps:
            position = 0  # after a success the next candidate has moved up to the same place
            while (candidate := next(islice(step(best), position, None), None)) is not None:
                new = _size(candidate) if _is_valid(candidate.intent) else size
                if new < size and new not in tried:
                    tried.add(new)
                    if fails(candidate):
                        best, size = candidate, new
                        continue
                position += 1
    return best


def _size(recipe: Recipe) -> tuple[int, int, int, str]:
    text = dump_cassette(recipe.cassette)
    odd = sum(not (character.isascii() and character.isalnum()) for character in text)
    return len(recipe.quirks), len(text) + odd, len(recipe.twists), text


def _is_valid(intent: Cassette) -> bool:
    """Whether every call still fits its tool. Tools that are not listed are made to fit."""
    if intent.tools is None:
        return True
    schemas = {tool.name: spec_of(tool).parameters for tool in intent.tools}
    calls = [(call.name, call.arguments) for step in intent.history for call in step.calls]
    calls += [(call.name, call.arguments) for turn in intent.turns for call in turn.calls]
    return all(name in schemas and not misfit(given, schemas[name]) for name, given in calls)


def _each_left_out(items: tuple[_Item, ...]) -> Iterator[tuple[_Item, ...]]:
    return (items[:n] + items[n + 1 :] for n in range(len(items)))


def _each_changed(
    items: tuple[_Item, ...], changes: Callable[[_Item], Iterator[_Item]]
) -> Iterator[tuple[_Item, ...]]:
    for n, item in enumerate(items):
        yield from ((*items[:n], changed, *items[n + 1 :]) for changed in changes(item))


def _meaning(recipe: Recipe, **fields: Any) -> Recipe:
    return replace(recipe, intent=_edit(recipe.intent, **fields))


def _fewer_twists(recipe: Recipe) -> Iterator[Recipe]:
    yield replace(recipe, twists=())
    yield from (replace(recipe, twists=twists) for twists in _each_left_out(recipe.twists))


def _less_around(recipe: Recipe) -> Iterator[Recipe]:
    yield _meaning(recipe, history=(), needs=())
    yield _meaning(recipe, system=None)
    yield _meaning(recipe, tools=None)
    yield from (_meaning(recipe, tools=t) for t in _each_left_out(recipe.intent.tools or ()))


def _fewer_turns(recipe: Recipe) -> Iterator[Recipe]:
    turns = recipe.intent.turns
    if len(turns) > 1:
        yield from (_meaning(recipe, turns=(turn,)) for turn in turns)
        yield from (_meaning(recipe, turns=fewer) for fewer in _each_left_out(turns))


def _simpler_turns(recipe: Recipe) -> Iterator[Recipe]:
    return (_meaning(recipe, turns=t) for t in _each_changed(recipe.intent.turns, _simpler_turn))


def _simpler_turn(turn: Attempt) -> Iterator[Attempt]:
    if len(turn.calls) > 1:
        yield from (_edit(turn, calls=calls) for calls in _each_left_out(turn.calls))
    for text in _simpler(joined(turn.say)):
        if text.strip() or (turn.calls and not text):
            yield _edit(turn, say=text)
    for fragment in (16, 1000, 8, 4, 2):
        yield _edit(turn, fragment=fragment)
    for calls in _each_changed(
        turn.calls, lambda call: (_edit(call, arguments=a) for a in _simpler(call.arguments))
    ):
        yield _edit(turn, calls=calls)


def _simpler_twists(recipe: Recipe) -> Iterator[Recipe]:
    for twists in _each_changed(
        recipe.twists,
        lambda twist: iter(
            [replace(twist, turn=0), replace(twist, turn=1), replace(twist, knob=0)]
        ),
    ):
        yield replace(recipe, twists=twists)


def _simpler(value: JSON) -> Iterator[JSON]:
    if isinstance(value, str):
        half = len(value) // 2
        yield from ("", "a", "a" * len(value), "a" * 20, value[:half], value[half:])
        yield from (value[:n] + value[n + 1 :] for n in range(len(value)))
    elif isinstance(value, dict):
        items = tuple(value.items())
        yield {}
        yield from map(dict, _each_left_out(items))
        yield from map(dict, _each_changed(items, lambda kv: ((kv[0], v) for v in _inside(kv[1]))))
    elif isinstance(value, list):
        yield from map(list, _each_left_out(tuple(value)))
        yield from map(list, _each_changed(tuple(value), _inside))
    elif type(value) in (int, float):
        yield from (0, 1)


def _inside(value: JSON) -> Iterator[JSON]:
    """Simpler values for a place where any type may do."""
    if isinstance(value, dict | list):
        yield from ("a", *(value.values() if isinstance(value, dict) else value))
    yield from _simpler(value)
