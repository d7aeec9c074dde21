"""Every shape of Python loop is driven, and gets the task that the contract promises."""

import asyncio
import dataclasses
import inspect
import threading

import pytest

import loopcheck
from loopcheck.subjects.adapters import reference
from support.careful_loop import careful
from support.playing import ONE_CALL, play


def answer(task):
    return "".join(event.text for event in careful(task) if isinstance(event, loopcheck.Text))


async def coroutine(task):
    return await asyncio.to_thread(answer, task)


async def async_generator(task):
    for event in careful(task):
        yield event


def with_its_own_event_loop(task):
    return asyncio.run(coroutine(task))


@pytest.mark.parametrize(
    "loop", [answer, careful, coroutine, async_generator, with_its_own_event_loop]
)
def test_each_shape_passes(loop):
    assert play(ONE_CALL, loop).verdict == "pass"


@pytest.mark.parametrize(
    ("loop", "words"),
    [
        (lambda task: {"text": answer(task)}, "returned a dict"),
        (lambda task: iter([3]), "yielded 3"),
        (lambda task: "Hello", "without a request"),
        (lambda task: 1 / 0, "ZeroDivisionError"),
    ],
)
def test_an_adapter_that_breaks_the_contract_is_an_error(loop, words):
    result = play(ONE_CALL, loop).result
    assert result.verdict == "error"
    assert words in result.reason


def test_a_closure_that_hangs_is_cancelled():
    async def stuck(task):
        await asyncio.Event().wait()

    assert play(ONE_CALL + "    timeout: 0.05", stuck, grace=0.05).result.broken_rules == [
        "bounds.timeout"
    ]


def test_a_loop_that_blocks_its_event_loop_does_not_block_the_next_case():
    release = threading.Event()

    async def blocks(task):
        release.wait()

    try:
        outcome = play(ONE_CALL + "    timeout: 0.05", blocks, grace=0.05)
        assert outcome.result.broken_rules == ["bounds.timeout"]
        assert play(ONE_CALL, coroutine).verdict == "pass"
    finally:
        release.set()


def test_a_traceback_shows_an_adapters_frames_but_not_its_callers():
    def loop(task):
        return reference.loop(dataclasses.replace(task, policy=None))

    detail = play(ONE_CALL, loop).transcript.conduct.end.detail
    assert reference.__file__ in detail
    assert "calling.py" not in detail


def test_tools_are_typed_and_record_exactly_what_they_were_given():
    seen = {}

    def loop(task):
        [tool] = task.tools
        seen["signature"] = str(inspect.signature(tool.function))
        arguments = {"city": ["Paris"]}
        tool(arguments)
        arguments["city"].clear()
        tool.function("Rome", days=None)
        tool("not an object")

    outcome = play("tools: [{name: w, takes: {days: 'integer?', city: string}}]\nturns: [{}]", loop)
    assert seen["signature"] == "(city: str, days: int | None = None) -> str"
    assert [run.arguments for run in outcome.transcript.executions] == [
        {"city": ["Paris"]},
        {"city": "Rome", "days": None},
        "not an object",
    ]


def test_a_misspelt_dialect_is_refused_where_it_is_declared():
    with pytest.raises(loopcheck.LoopcheckError, match="did you mean 'gemini'"):
        loopcheck.loop(dialects=["gemeni"])
