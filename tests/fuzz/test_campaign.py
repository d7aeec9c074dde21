"""Finding, telling apart and shrinking failures."""

from contextlib import closing

import httpx

import loopcheck
from loopcheck.cassette.save import encode_cassette
from loopcheck.data.transcript import LoopEnd
from loopcheck.runner.fuzz import Campaign, Plan, sample
from loopcheck.runner.play import PlayOptions
from loopcheck.strategies import cases
from loopcheck.strategies.mixes import Mix, QuirkUse, shrunk
from loopcheck.subjects.inprocess import InProcessSubject
from support import broken_loops
from support.broken_loops import BROKEN, careful
from support.careful_loop import NO_TLS
from support.playing import PATIENCE, cassette

TWO_BUGS = type(
    "TwoBugs",
    (broken_loops.TrustsFinishReason, broken_loops.IndexesFirstChoice),
    {},
).as_loop()
TWO_CAUSES = ["finish-stop-with-calls", "usage-chunk", "crlf", "comments"]


def fuzz(loop, subject=InProcessSubject, **plan):
    plan = Plan(["openai-chat"], **{"examples": 40, "shrink_seconds": 600, **plan})
    with closing(subject(loop)) as playing:
        campaign = Campaign(plan, playing, PlayOptions(time_scale=10))
        assert list(filter(None, campaign.run())) == campaign.failures
    return campaign


def test_it_goes_on_past_a_failure_and_reports_each_once():
    campaign = fuzz(TWO_BUGS, quirks=TWO_CAUSES, examples=30)
    assert campaign.verdicts.total() == 30
    assert sorted((failure.rule, failure.quirks) for failure in campaign.failures) == [
        ("ending.raised", ("usage-chunk",)),
        ("execution.lost", ("finish-stop-with-calls",)),
    ]
    assert sum(failure.cases for failure in campaign.failures) == campaign.verdicts["fail"] > 2
    for failure in campaign.failures:
        assert failure.cassette.faults in [("empty-chunk",), ("finish-mismatch",)]
        assert encode_cassette(failure.cassette).decode().count("\n") < 40
        assert failure.rule in loopcheck.run(failure.cassette, TWO_BUGS).result.broken_rules
        loopcheck.check(failure.cassette, careful)


def test_a_find_in_an_application_calls_its_tools_and_replays():
    day = {"type": "string", "format": "date"}
    tools = [{"name": "book", "parameters": {"properties": {"day": day}, "required": ["day"]}}]
    fixed = loopcheck.loop(tools=tools)(lambda task: TWO_BUGS(task))
    campaign = fuzz(fixed, quirks=["finish-stop-with-calls"], examples=6, shrink_seconds=0)
    assert not campaign.verdicts["skip"]
    failure = campaign.failures[0]
    assert b"2030-01-" in encode_cassette(failure.cassette)
    assert failure.rule in loopcheck.run(failure.cassette, fixed).result.broken_rules


def test_a_known_rule_is_passed_over():
    campaign = fuzz(TWO_BUGS, quirks=["usage-chunk"], ignore=["ending.*"], examples=20)
    assert not campaign.failures
    assert campaign.ignored == campaign.verdicts["fail"] > 0


def test_a_failure_that_needs_no_quirk_is_reported_once():
    [failure] = fuzz(BROKEN["RunsTwice"].loop, quirks=["crlf", "comments"], examples=15).failures
    assert (failure.rule, failure.quirks) == ("execution.repeated", ())
    assert [len(turn.calls) for turn in failure.cassette.turns] == [1]


def test_the_cause_of_a_hang_is_no_longer_generated():
    def only_asks(task):
        url = f"{task.base_url}/chat/completions"
        body = {"model": task.model, "messages": task.messages, "stream": True}
        with httpx.stream("POST", url, json=body, verify=NO_TLS, timeout=PATIENCE):
            return ""

    class SeesAHang(InProcessSubject):
        """A real hang needs a short timeout, which on a busy machine ends before the request."""

        def play(self, hosts, seconds):
            super().play(hosts, PATIENCE)
            hosts[0].note_end(LoopEnd("hung"))

    limits = {"quirks": ["endless"], "tiers": ["hostile"], "shrink_seconds": 0}
    campaign = fuzz(only_asks, SeesAHang, **limits)
    assert [(failure.rule, failure.quirks) for failure in campaign.failures] == [
        ("bounds.timeout", ("endless",))
    ]
    assert campaign.retired == ["endless"]
    assert campaign.verdicts.total() == 1


def test_a_failure_that_does_not_come_back_is_still_reported():
    answers = iter(["wrong"])

    def unsteady(task):
        shown = "".join(getattr(event, "text", "") for event in careful(task))
        return next(answers, shown)

    [failure] = fuzz(unsteady, quirks=[], examples=2).failures
    assert (failure.rule, failure.repeatable) == ("text.damaged", False)


def test_a_time_budget_ends_the_run():
    assert fuzz(careful, examples=None, seconds=0).verdicts.total() == 1


def test_the_seed_decides_the_cases():
    assert sample(cases(), 10, 1) == sample(cases(), 10, 1) != sample(cases(), 10, 2)


def test_shrinking_keeps_only_what_the_failure_needs():
    intent = cassette("""
        turns:
          - say: Let me look.
            calls:
              - {name: now}
              - {name: store, arguments: {keep: true, value: [1, {a: "left }{ right"}]}}
            fragment: 1
          - say: Done.
    """)

    def fails(mix):
        return "crlf" in mix.quirks and "}{" in encode_cassette(mix.cassette).decode()

    small = shrunk(Mix(intent, "openai-chat", (QuirkUse("gzip"), QuirkUse("crlf"))), fails)
    assert small.quirks == ("crlf",)
    wanted = cassette("turns: [{calls: [{name: store, arguments: {value: '}{'}}]}]")
    assert small.intent == wanted


def test_shrinking_keeps_arguments_valid_for_a_tool_that_matters():
    intent = cassette("""
        tools: [{name: add, takes: {a: integer, b: "string?"}}]
        turns: [{calls: [{name: add, arguments: {a: 12345, b: text}}]}]
    """)
    mix = Mix(intent, "gemini", (QuirkUse("tool-raises"),))
    small = shrunk(mix, lambda each: bool(each.intent.tools and each.quirks))
    assert small.intent.turns[0].calls[0].arguments == {"a": 0}
