import asyncio
import enum
import inspect
import json
import shlex
from contextlib import closing

import pytest

import loopcheck
from loopcheck.data.errors import NotApplicableError
from loopcheck.data.names import CAPABILITIES, DIALECTS
from loopcheck.playback.render import dialects_of
from loopcheck.subjects.adapters import reference
from loopcheck.subjects.binding import bind
from loopcheck.subjects.command import CommandSubject
from loopcheck.subjects.stand_ins import spec_of
from support.files import load_catalogue
from support.small_loop import small_loop


class Speed(enum.Enum):
    FAST = "fast"


@loopcheck.stand_in
def ship(address: str, speed: Speed, parcels: int = 1) -> str:
    """Ship an order."""
    raise AssertionError("the real tool ran")


@loopcheck.stand_in
def find_order(query: str, note: str | None = None) -> str:
    raise AssertionError("the real tool ran")


@loopcheck.stand_in
async def list_orders() -> str:
    raise AssertionError("the real tool ran")


TOOLS = [ship, find_order, list_orders]


@loopcheck.loop(tools=TOOLS)
def application(task, runs=1):
    tools = {
        "ship": lambda given: ship(**given | {"speed": Speed(given["speed"])}),
        "find_order": lambda given: find_order(given["query"]),
        "list_orders": lambda given: asyncio.run(list_orders()),
    }
    return small_loop(task, tools=tools, runs=runs)


def calling(*calls, **fields):
    scripted = [{"name": name, "arguments": arguments} for name, arguments in calls]
    return {"turns": [{"calls": scripted}, {"say": "Done."}], **fields}


def test_a_stand_in_looks_like_its_tool():
    spec = spec_of(ship)
    assert (spec.name, spec.description) == ("ship", "Ship an order.")
    assert spec.parameters["required"] == ["address", "speed"]
    assert list(inspect.signature(ship).parameters) == ["address", "speed", "parcels"]


@pytest.mark.parametrize("loop", [application, loopcheck.InProcess(application)])
def test_a_case_keeps_its_values_under_the_applications_names(loop):
    case = calling(("weather", {"city": "東京"}), ("now", {}))
    ran = loopcheck.check(case, loop).transcript.executions
    assert [(run.name, run.arguments) for run in ran] == [
        ("find_order", {"query": "東京"}),
        ("list_orders", {}),
    ]


def test_a_required_parameter_is_filled_in_and_a_canned_answer_follows():
    answers = [{"when": {"city": "Oslo", "days": 3}, "returns": "Snow."}]
    case = calling(("f", {"city": "Oslo", "days": 3}), tools=[{"name": "f", "answers": answers}])
    (run,) = loopcheck.check(case, loopcheck.InProcess(application)).transcript.executions
    assert run.arguments == {"address": "Oslo", "parcels": 3, "speed": "fast"}
    assert run.result == "Snow."


def test_a_bound_case_still_catches_a_fault():
    twice = loopcheck.loop(tools=TOOLS)(lambda task: application(task, runs=2))
    assert "execution.repeated" in loopcheck.run(calling(("f", {})), twice).result.broken_rules


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        (calling(("f", {"x": [1]})), "no tool takes the values"),
        (calling(("f", {"x": "a", "y": "b", "z": "c"})), "no tool takes the values"),
        (calling(("f", {}), ("g", {})), "too few of them"),
        (calling(("a-b", {})), "unusual name"),
        (calling(("ship", {}), tools=[]), "needs ship not to be on offer"),
        ("index/negative", "literal"),
    ],
)
def test_a_case_that_cannot_bind_is_skipped_with_the_reason(case, reason):
    result = loopcheck.run(case, loopcheck.InProcess(application)).result
    assert result.verdict == "skip"
    assert reason in result.reason


def test_a_sound_loop_passes_the_cases_that_bind():
    fixed = loopcheck.loop(dialects=DIALECTS, supports=CAPABILITIES, tools=TOOLS)
    loop, rewritten = fixed(lambda task: reference.loop(task)), 0
    for case in load_catalogue():
        try:
            bound = bind(case, [spec_of(tool) for tool in TOOLS])
        except NotApplicableError:
            continue
        if bound.turns != case.turns and not case.timeout:
            assert dialects_of(bound) == dialects_of(case)
            assert loopcheck.check(case, loop).verdict == "pass"
            rewritten += 1
    assert rewritten > 50


def test_a_command_declares_its_tools_in_its_greeting():
    tools = [{"name": "ship", "parameters": {"type": "object"}}]
    greeting = json.dumps({"loopcheck": 1, "tools": tools})
    with closing(CommandSubject(shlex.join(["echo", greeting]))) as subject:
        assert [tool.name for tool in subject.abilities.tools] == ["ship"]


def test_wrong_usage_is_explained():
    def untyped(context: asyncio.Lock): ...

    with pytest.raises(loopcheck.LoopcheckError, match="give `parameters`"):
        loopcheck.stand_in(untyped)
    with pytest.raises(loopcheck.LoopcheckError, match="outside a case"):
        loopcheck.stand_in(untyped, parameters={})(None)
    with pytest.raises(loopcheck.LoopcheckError, match="wrap the function"):
        loopcheck.loop(tools=[untyped])
