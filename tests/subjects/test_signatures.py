"""A typed tool takes the calls that a real function would, and no others."""

import functools
from contextlib import suppress

import pytest

import loopcheck
from support.playing import play
from support.small_loop import small_loop

TOOL = "tools: [{name: w, takes: {city: string, days: 'integer?'}}]\n"


def w(city: str, days: int | None = None): ...


w.__qualname__ = "w"


def calling(function, *positional, **named):
    try:
        function(*positional, **named)
    except TypeError as error:
        return str(error)
    return "ran"


def tried(case, attempt):
    said = []
    outcome = play(case + "turns: [{}]", lambda task: said.append(attempt(task.tools[0])))
    return said[0], [run.arguments for run in outcome.transcript.executions]


@pytest.mark.parametrize("stand_in", [False, True])
@pytest.mark.parametrize(
    ("positional", "named", "ran"),
    [
        ((), {}, []),
        ((), {"city": "Oslo", "town": "Oslo"}, []),
        (("Oslo",), {"city": "Rome"}, []),
        (("Oslo", 1, 2), {}, []),
        (("Oslo",), {}, [{"city": "Oslo"}]),
        ((), {"days": "x", "city": 1}, [{"city": 1, "days": "x"}]),
    ],
)
def test_a_call_is_taken_or_refused_in_pythons_own_words(stand_in, positional, named, ran):
    def attempt(tool):
        return calling(loopcheck.stand_in(w) if stand_in else tool.function, *positional, **named)

    assert tried(TOOL, attempt) == (calling(w, *positional, **named), ran)


def test_names_that_are_no_identifiers_are_bound_too():
    case = "tools: [{name: a-b, takes: {from: string, user-id: integer}}]\n"
    given = {"from": "a", "user-id": 1}
    assert tried(case, lambda tool: calling(tool.function, **given)) == ("ran", [given])
    said, ran = tried(case, lambda tool: calling(tool.function, "a"))
    assert (said, ran) == ("a-b() missing 1 required positional argument: 'user-id'", [])


@pytest.mark.parametrize(
    ("more", "is_taken"),
    [
        ("additionalProperties: true", True),
        ("additionalProperties: {}", True),
        ("patternProperties: {b: {}}", True),
        ("required: [b]", True),
        ("additionalProperties: false", False),
    ],
)
def test_further_names_are_taken_where_the_schema_says_so(more, is_taken):
    case = f"tools: [{{name: w, parameters: {{type: object, properties: {{a: {{}}}}, {more}}}}}]\n"
    _, ran = tried(case, lambda tool: calling(tool.function, a=1, b=2))
    assert ran == ([{"a": 1, "b": 2}] if is_taken else [])


def test_a_stand_in_keeps_every_kind_of_parameter():
    def real(city: str, /, *rest, days: int, **more): ...

    function = loopcheck.stand_in(real, name="w")
    assert tried(TOOL, lambda _: calling(function, "a", 1)) == (calling(real, "a", 1), [])
    _, ran = tried(TOOL, lambda _: function("a", 1, days=2, x=3))
    assert ran == [{"city": "a", "days": 2, "x": 3}]


def test_a_stand_in_does_not_ask_for_what_a_decorator_injects():
    def real(database, city): ...

    decorated = functools.wraps(real)(lambda **named: real(None, **named))
    function = loopcheck.stand_in(decorated, name="w", parameters={"properties": {"city": {}}})
    assert tried(TOOL, lambda _: calling(function, city="a")) == ("ran", [{"city": "a"}])


def test_a_loop_that_lets_the_refusal_escape_has_crashed_and_one_that_tells_has_not():
    call = "{name: w, arguments: {}, run: never}"
    case = f"{TOOL}tier: field\nturns: [{{calls: [{call}]}}, {{say: Sorry.}}]"

    def careless(task):
        return small_loop(task, tools={"w": lambda given: task.tools[0].function(**given)})

    def telling(task):
        def run(given):
            with suppress(TypeError):
                return task.tools[0].function(**given)
            return "Error: the arguments do not fit."

        return small_loop(task, tools={"w": run})

    assert play(case, careless).transcript.conduct.end.accident == "bug"
    assert play(case, careless).verdict == "fail"
    assert play(case, telling).verdict == "pass"
