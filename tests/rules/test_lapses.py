"""Three lapses only warn. Beside each stands the harm that looks like it, and still fails."""

import json
from contextlib import closing
from decimal import Decimal

import pytest

from loopcheck import ToolEnd, ToolStart
from loopcheck.api import as_cassette
from loopcheck.rules import judge
from loopcheck.runner.play import PlayOptions, run_case
from loopcheck.runner.pool import subject_for
from support.broken_loops import ReplaysBrokenJson
from support.careful_loop import BrokenStreamError, Careful

NOT_OBJECT, TEXT_LOST = "replay.arguments-not-object", "replay.text-lost"
WRONG = "execution.wrong-arguments"


def play(case, loop, **options):
    with closing(subject_for(loop.as_loop(), in_process=True)) as subject:
        return run_case(as_cassette(case), "openai-chat", subject, PlayOptions(**options))


def rules(judged, severity):
    return sorted({each.rule for each in judged.findings if each.severity == severity})


def hostile(*calls):
    return {"tier": "hostile", "turns": [{"calls": calls}, {"say": "Done."}]}


def paying(raw, run="never"):
    return {"name": "pay", "arguments": {"euros": 5}, "raw": raw, "run": run}


class Echoes(ReplaysBrokenJson):
    def arguments(self, call):
        try:
            return Careful.arguments(self, call)
        except (ValueError, BrokenStreamError):
            return None

    def replayed(self, call):
        replayed = super().replayed(call)
        replayed["function"]["arguments"] = self.echo("".join(call["pieces"]))
        return replayed

    echo = staticmethod(str)


class EchoesAsAString(Echoes):
    echo = staticmethod(json.dumps)


@pytest.mark.parametrize("raw", ['{"euros": 5', "[5]", '"{\\"euros\\": 5}"', '{}{"euros": 5}'])
@pytest.mark.parametrize("loop", [Echoes, EchoesAsAString])
def test_an_echo_of_broken_arguments_only_warns(loop, raw):
    outcome = play(hostile(paying(raw)), loop, reject=True)
    assert (outcome.verdict, rules(outcome, "warning")) == ("pass", [NOT_OBJECT])
    assert outcome.transcript.conduct.end.text == "Done."


def test_a_server_that_parses_the_history_rejects_an_echo():
    outcome = play(hostile(paying('{"euros": 5')), Echoes, profile="vllm", reject=True)
    assert rules(outcome, "error") == [NOT_OBJECT]
    assert outcome.transcript.provider.exchanges[1].status == 400


class Repairs(Echoes):
    def arguments(self, call):
        return json.loads("".join(call["pieces"]).replace("'", '"') or "{}")


class RepairsAndMixesUp(Repairs):
    def result_message(self, call, result):
        return super().result_message(call, "something else")


@pytest.mark.parametrize("call", [{"name": "now", "raw": ""}, paying("{'euros': 5}", "may")])
def test_a_call_that_ran_on_mended_arguments_may_go_back_as_it_came(call):
    assert play(hostile(call), Repairs).verdict == "pass"
    assert rules(play(hostile(call), RepairsAndMixesUp), "error") == ["replay.wrong-result"]


def test_arguments_that_the_loop_broke_fail_however_many_echoes_come_first():
    class BreaksTheSoundOne(Echoes):
        echo = staticmethod(lambda text: text.rstrip("}"))

    calls = [*(paying(f'{{"euros": {n}') for n in range(10, 22)), paying('{"euros": 5}', "must")]
    result = play(hostile(*calls), BreaksTheSoundOne).result
    assert NOT_OBJECT in result.broken_rules
    assert result.harm[NOT_OBJECT] == 1


def test_the_arguments_of_two_merged_calls_are_no_echo():
    class Merges(Echoes):
        def slot(self, fragment):
            return 0

    both = hostile(paying('{"euros": 5}', "may"), paying('{"euros": 5}', "may"))
    assert rules(play(both, Merges), "error") == [NOT_OBJECT]


TWO_ROUNDS = {
    "history": [{"user": "Hi."}, {"say": "Hello."}],
    "turns": [
        {"think": "Hm.", "say": "Let me look.", "calls": [{"name": "look"}]},
        {"say": "Now I pay.", "calls": [{"name": "pay"}]},
        {"say": "Done."},
    ],
}


def rewriting(change):
    class Rewrites(Careful):
        def assistant_message(self, calls):
            return {**super().assistant_message(calls), "content": change(self)}

    return Rewrites


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        (lambda loop: None, "pass"),
        (lambda loop: "(no content)", "pass"),
        (lambda loop: f"<think>{loop.reasoning}</think>", "pass"),
        (lambda loop: loop.text if "pay" in loop.text else "", "pass"),
        (lambda loop: loop.text[:6], "fail"),
        (lambda loop: loop.text.upper(), "fail"),
        (lambda loop: "Let me look.", "fail"),
        (lambda loop: "Now I" if "pay" in loop.text else None, "fail"),
    ],
)
def test_dropped_text_warns_and_changed_text_fails(change, verdict):
    outcome = play(TWO_ROUNDS, rewriting(change))
    assert (outcome.verdict, {each.rule for each in outcome.findings}) == (verdict, {TEXT_LOST})


def test_dropped_text_hides_no_later_error_and_is_no_harm():
    class AlsoMixesUp(rewriting(lambda loop: None)):
        def result_message(self, call, result):
            return super().result_message(call, "else" if call["name"] == "pay" else result)

    result = play(TWO_ROUNDS, AlsoMixesUp).result
    assert result.broken_rules == ["replay.wrong-result"]
    assert TEXT_LOST not in result.harm


def printed_by_javascript(digits):
    return int(Decimal(repr(float(digits))))


class Rounds(Careful):
    number = staticmethod(printed_by_javascript)

    def arguments(self, call):
        return json.loads("".join(call["pieces"]), parse_int=self.number)


class RoundsToAFloat(Rounds):
    number = float


class RoundsOnlyWhatItShows(Careful):
    def announced(self, call):
        yield ToolStart(call["id"], call["name"], Rounds(self.task).arguments(call))
        yield ToolEnd(call["id"], result := self.execute(call))
        return result


class RefusesUnsafeIntegers(Rounds):
    def reason_to_skip(self, call):
        return "Error: the number is too big."


class RaisesOnUnsafeIntegers(Rounds):
    def reason_to_skip(self, call):
        raise BrokenStreamError("the number is too big")


class IsOffByOne(Rounds):
    number = staticmethod(lambda digits: int(digits) - 1)


class RoundsAndRunsTwice(Rounds):
    def execute(self, call):
        super().execute(call)
        return super().execute(call)


class CallsARefusalDone(Rounds):
    def reason_to_skip(self, call):
        return "Done."


class DropsTheCall(Careful):
    def finished_calls(self):
        return []


def as_command(loop, command="./agent", agent="", case="bigint/int64-limits"):
    """The judgement on a command that behaves like `loop`."""
    outcome = play(case, loop)
    outcome.transcript.conduct.command = command
    outcome.transcript.provider.exchanges[0].request_headers = {"user-agent": agent}
    return judge(outcome.setup, outcome.transcript)


@pytest.mark.parametrize(
    ("loop", "rule"),
    [
        (Rounds, WRONG),
        (RoundsToAFloat, WRONG),
        (RoundsOnlyWhatItShows, "events.untrue"),
        (RefusesUnsafeIntegers, "execution.lost"),
        (RaisesOnUnsafeIntegers, "ending.raised"),
    ],
)
def test_rounding_to_a_double_only_warns_in_a_command(loop, rule):
    judged = as_command(loop)
    assert (judged.verdict, rules(judged, "warning"), judged.harm) == ("pass", [rule], {})
    assert rules(play("bigint/int64-limits", loop), "error") == [rule]


@pytest.mark.parametrize(
    ("loop", "rule"),
    [
        (IsOffByOne, WRONG),
        (RoundsAndRunsTwice, "execution.repeated"),
        (CallsARefusalDone, "replay.failure-hidden"),
        (DropsTheCall, "execution.lost"),
    ],
)
def test_other_harm_to_a_call_with_a_large_integer_fails(loop, rule):
    assert rules(as_command(loop), "error") == [rule]


@pytest.mark.parametrize(
    ("command", "agent", "verdict"),
    [
        ("go run ./python-port", "Go-http-client/1.1", "pass"),
        ("python bridge.py", "OpenAI/JS 6.1.0", "pass"),
        (".venv/bin/python3 -m agent", "", "fail"),
        ("./loop.rb", "", "fail"),
        ("./agent", "python-httpx/0.28.1", "fail"),
    ],
)
def test_rounding_fails_where_the_language_has_whole_integers(command, agent, verdict):
    assert as_command(Rounds, command, agent, "bigint/past-double").verdict == verdict
