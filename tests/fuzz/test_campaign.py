"""Finding, telling apart and shrinking faults."""

from contextlib import closing

import httpx

import loopcheck
from loopcheck.cassette.save import dump_cassette
from loopcheck.data.conduct import LoopEnd
from loopcheck.runner.fuzz.campaign import Campaign, Plan
from loopcheck.runner.fuzz.sampling import sample
from loopcheck.runner.fuzz.shrinking import smallest
from loopcheck.runner.play import PlayOptions
from loopcheck.strategies import cases
from loopcheck.strategies.recipe import Recipe, Twist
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
        assert list(filter(None, campaign.run())) == campaign.faults
    return campaign


def test_it_goes_on_past_a_fault_and_reports_each_once():
    campaign = fuzz(TWO_BUGS, quirks=TWO_CAUSES, examples=30)
    assert campaign.verdicts.total() == 30
    assert sorted((fault.rule, fault.quirks) for fault in campaign.faults) == [
        ("ending.raised", ("usage-chunk",)),
        ("execution.lost", ("finish-stop-with-calls",)),
    ]
    assert sum(fault.cases for fault in campaign.faults) == campaign.verdicts["fail"] > 2
    for fault in campaign.faults:
        assert dump_cassette(fault.cassette).count("\n") < 40
        assert fault.rule in loopcheck.run(fault.cassette, TWO_BUGS).result.broken_rules
        loopcheck.check(fault.cassette, careful)


def test_a_known_rule_is_passed_over():
    campaign = fuzz(TWO_BUGS, quirks=["usage-chunk"], ignore=["ending.*"], examples=20)
    assert not campaign.faults
    assert campaign.ignored == campaign.verdicts["fail"] > 0


def test_a_fault_that_needs_no_quirk_is_reported_once():
    [fault] = fuzz(BROKEN["RunsTwice"].loop, quirks=["crlf", "comments"], examples=15).faults
    assert (fault.rule, fault.quirks) == ("execution.repeated", ())
    assert [len(turn.calls) for turn in fault.cassette.turns] == [1]


def test_the_cause_of_a_hang_is_no_longer_generated():
    def only_asks(task):
        url = f"{task.base_url}/chat/completions"
        body = {"model": task.model, "messages": task.messages, "stream": True}
        with httpx.stream("POST", url, json=body, verify=NO_TLS, timeout=PATIENCE):
            return ""

    class SeesAHang(InProcessSubject):
        """A real hang needs a short timeout, which on a busy machine ends before the request."""

        def play(self, host, seconds):
            super().play(host, PATIENCE)
            return LoopEnd("hung")

    limits = {"quirks": ["endless"], "tiers": ["hostile"], "shrink_seconds": 0}
    campaign = fuzz(only_asks, SeesAHang, **limits)
    assert [(fault.rule, fault.quirks) for fault in campaign.faults] == [
        ("bounds.timeout", ("endless",))
    ]
    assert campaign.retired == ["endless"]
    assert campaign.verdicts.total() == 1


def test_a_failure_that_does_not_come_back_is_still_reported():
    answers = iter(["wrong"])

    def unsteady(task):
        shown = "".join(getattr(event, "text", "") for event in careful(task))
        return next(answers, shown)

    [fault] = fuzz(unsteady, quirks=[], examples=2).faults
    assert (fault.rule, fault.repeatable) == ("text.damaged", False)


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

    def fails(recipe):
        return "crlf" in recipe.quirks and "}{" in dump_cassette(recipe.cassette)

    small = smallest(Recipe(intent, "openai-chat", (Twist("gzip"), Twist("crlf"))), fails)
    assert small.quirks == ("crlf",)
    wanted = cassette("turns: [{calls: [{name: store, arguments: {value: '}{'}}]}]")
    assert small.intent == wanted


def test_shrinking_keeps_arguments_valid_for_a_tool_that_matters():
    intent = cassette("""
        tools: [{name: add, takes: {a: integer, b: "string?"}}]
        turns: [{calls: [{name: add, arguments: {a: 12345, b: text}}]}]
    """)
    recipe = Recipe(intent, "gemini", (Twist("tool-raises"),))
    small = smallest(recipe, lambda each: bool(each.intent.tools and each.quirks))
    assert small.intent.turns[0].calls[0].arguments == {"a": 0}
