"""The committed baselines, and the script that holds the real loops to them."""

import runpy
from pathlib import Path

import pytest

from loopcheck.baseline import Baseline, Entry, load_baseline
from loopcheck.data.findings import Finding
from loopcheck.data.results import CaseResult, Report

BASELINES = Path(__file__).parents[2] / "baselines"
CHECK = runpy.run_path(str(BASELINES / "check.py"))

KEY = ("some/case", "openai-chat", "default")
LISTED = Baseline(catalogue=1, known=(Entry(*KEY, ("text.cut", "text.damaged"), "why"),))
EMPTY = Baseline(catalogue=1)


def result(verdict, *rules):
    return CaseResult(*KEY, "hostile", verdict, tuple(Finding(r, "error", "") for r in rules))


@pytest.mark.parametrize("name", CHECK["LOOPS"])
def test_every_known_failure_has_a_reason(name):
    known = load_baseline(BASELINES / f"{name}.yaml").known
    assert known
    assert [entry.id for entry in known if not entry.reason] == []


@pytest.mark.parametrize(
    ("baseline", "results", "changed"),
    [
        (LISTED, [result("fail", "text.damaged", "text.cut")], False),
        (LISTED, [result("fail", "text.cut")], True),
        (LISTED, [result("pass")], True),
        (LISTED, [result("skip")], True),
        (LISTED, [], True),
        (EMPTY, [result("pass")], False),
        (EMPTY, [result("fail", "text.cut")], True),
        (EMPTY, [result("error")], True),
    ],
)
def test_any_difference_in_the_broken_rules_is_a_change(baseline, results, changed):
    assert list(CHECK["changes"](baseline, results)) == [KEY] * changed


@pytest.mark.parametrize("second", [result("pass"), result("fail", "bounds.timeout")])
def test_a_disagreement_is_settled_by_a_second_slower_play(monkeypatch, second):
    plays = []

    def play(name, *flags):
        plays.append(flags)
        return Report(results=(second,))

    confirmed = CHECK["confirmed"]
    monkeypatch.setitem(confirmed.__globals__, "play", play)
    first = Report(results=(result("fail", "bounds.timeout"),))
    assert confirmed("openai", first, EMPTY).results == (second,)
    assert plays == [("--time-scale", "5", "--case=some/case")]


@pytest.mark.parametrize(("reason", "changed"), [("A race: two threads.", False), ("A bug.", True)])
def test_only_an_entry_for_a_race_may_also_pass(reason, changed):
    passed = CaseResult("a/b", "openai-chat", "default", "hostile", "pass")
    baseline = Baseline(catalogue=1, known=(Entry(*passed.key, ("execution.lost",), reason),))
    assert bool(CHECK["changes"](baseline, [passed])) == changed
