import asyncio
import enum
import inspect
import json
import shlex
from contextlib import closing

import pytest

import loopcheck
from loopcheck.data.names import CAPABILITIES, DIALECTS
from loopcheck.subjects.adapters import reference
from loopcheck.subjects.command import CommandSubject
from loopcheck.subjects.stand_ins import spec_of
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


def test_a_case_that_cannot_bind_is_skipped_with_the_reason():
    result = loopcheck.run(calling(("f", {"x": [1]})), loopcheck.InProcess(application)).result
    assert result.verdict == "skip"
    assert "no tool takes the values" in result.reason


@pytest.mark.parametrize(
    "case",
    [
        "index/negative",
        "healing/glm/typed-values",
        "leak/deepseek-dsml/beside-an-empty-call",
        "llama-cpp/responses/two-turns",
    ],
)
def test_a_sound_loop_passes_a_literal_case_that_is_bound(case):
    fixed = loopcheck.loop(dialects=DIALECTS, supports=CAPABILITIES, tools=TOOLS)
    outcome = loopcheck.check(case, loopcheck.InProcess(fixed(lambda task: reference.loop(task))))
    assert outcome.verdict == "pass"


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
