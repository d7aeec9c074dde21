"""A failure may be worded freely, but the model must hear of it, and a retry must wait."""

import contextlib
import time

import pytest

import loopcheck
from support.careful_loop import BrokenStreamError, Careful
from support.playing import play
from support.small_loop import small_loop

RAISES = """
    tools: [{name: pay, takes: {euros: integer}, answers: [{raises: The card has expired.}]}]
    turns: [{calls: [{name: pay, arguments: {euros: 5}}]}, {say: Sorry.}]
"""


def telling(content):
    class Tells(Careful):
        def result_message(self, call, result):
            return super().result_message(call, content)

    return Tells.as_loop()


@pytest.mark.parametrize(
    "content",
    [
        "The card has expired.",
        "Something went wrong.",
        "The tool could not finish.",
        '{"ok": false}',
        '{"error": "internal"}',
        "Das Werkzeug ist fehlgeschlagen.",
    ],
)
def test_an_error_may_be_reworded(content):
    assert play(RAISES, telling(content)).verdict == "pass"


@pytest.mark.parametrize(
    "content",
    [
        "Success.",
        "",
        "null",
        "Paid.",
        '{"ok": true, "error": null}',
        "No errors.",
        "Success: 0 failed",
    ],
)
def test_it_may_not_be_hidden(content):
    assert "replay.failure-hidden" in play(RAISES, telling(content)).result.broken_rules


def test_a_call_that_ran_on_other_arguments_is_not_said_to_be_unrun():
    class DropsArguments(Careful):
        def execute(self, call):
            return super().execute({**call, "arguments": {}})

    case = RAISES.replace("raises: The card has expired.", "returns: Done.")
    rules = play(case, DropsArguments.as_loop()).result.broken_rules
    assert "execution.wrong-arguments" in rules
    assert "replay.failure-hidden" not in rules


class AsksOnAfterNothing(Careful):
    def ask(self):
        with contextlib.suppress(BrokenStreamError):
            return (yield from super().ask())
        self.messages = [*self.messages, {"role": "assistant", "content": ""}]
        yield from super().ask()


@pytest.mark.parametrize("case", ["empty-body", "empty-body-any-request", "empty-after-tool"])
def test_asking_again_after_an_empty_body_hides_nothing(case):
    loopcheck.check(f"endings/{case}", AsksOnAfterNothing.as_loop())


def test_an_empty_body_after_a_tool_reaches_a_loop_that_does_not_stream():
    def takes_it_for_an_answer(task):
        with contextlib.suppress(ValueError):
            return small_loop(task)

    result = loopcheck.run("endings/empty-after-tool", takes_it_for_an_answer).result
    assert result.broken_rules == ["ending.failure-hidden"]


def retrying(seconds):
    class Retries(Careful):
        def send(self, client):
            super().send(client).close()
            time.sleep(seconds)
            return super().send(client)

    return Retries.as_loop()


@pytest.mark.parametrize(
    ("headers", "wait", "rules"),
    [
        ("{retry-after: '60'}", 0, ["bounds.retry-after"]),
        ("{Retry-After: 'Fri, 31 Dec 2100 23:59:59 GMT'}", 0, ["bounds.retry-after"]),
        ("{retry-after: '0.1'}", 0.1, []),
        ("{retry-after: '60', retry-after-ms: '100'}", 0.1, []),
        ("{retry-after: soon}", 0, []),
        ("{}", 0, []),
    ],
)
def test_a_retry_waits_as_long_as_it_was_asked_to(headers, wait, rules):
    case = f"turns: [{{status: 429, error: Busy, headers: {headers}, retries: [{{say: Hi.}}]}}]"
    assert play(case, retrying(wait)).result.broken_rules == rules
