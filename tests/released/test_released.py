"""What a release stored still opens whole, and what it offered is still there."""

import json
import runpy
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

import loopcheck
from loopcheck.cassette.catalogue import CATALOGUE_VERSION
from loopcheck.data.results import Report
from loopcheck.report.compare import RunComparison
from loopcheck.report.jsonfile import read_report
from loopcheck.report.snapshot.text import snapshot_of
from loopcheck.runner.baseline.contents import updated
from loopcheck.runner.baseline.file import load_baseline, save_baseline
from loopcheck.runner.baseline.gate import Gate
from support.small_loop import small_loop

HERE = Path(__file__).parent
each_release = pytest.mark.parametrize(
    "release", sorted(HERE.glob("[0-9]*")), ids=lambda folder: folder.name
)


def holds(whole, part):
    """A later version may add fields."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], item) for key, item in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


@each_release
def test_no_name_is_gone(release):
    today = set(runpy.run_path(str(HERE / "names.py"))["names"]())
    assert set((release / "names.txt").read_text().splitlines()) - today == set()


@each_release
@pytest.mark.parametrize("name", ["scripted", "recorded"])
def test_a_cassette_plays_as_its_snapshot_says(release, name):
    outcome = loopcheck.run(release / f"{name}.yaml", "reference")
    assert snapshot_of(outcome) == (release / f"{name}.snap").read_text(encoding="utf-8")


@each_release
def test_a_report_loses_no_field(release):
    stored = json.loads((release / "report.json").read_bytes())
    assert holds(msgspec.to_builtins(read_report(release / "report.json")), stored)


@each_release
def test_a_baseline_still_excuses_its_failure_and_survives_a_rewrite(release, tmp_path):
    baseline = load_baseline(release / "baseline.yaml")
    (result,) = read_report(release / "report.json").results
    assert (Gate().decide(result).kind, Gate(baseline).decide(result).kind) == ("failed", "known")
    save_baseline(baseline, tmp_path / "again.yaml")
    assert load_baseline(tmp_path / "again.yaml") == baseline


@each_release
def test_a_rule_added_since_is_listed_and_counts_after_a_rewrite(release):
    def offering_nothing(task):
        tools = {tool.name: tool for tool in task.tools}
        return small_loop(replace(task, tools=[]), runs=2, tools=tools)

    script = {"id": "recorded", "turns": [{"calls": [{"name": "f"}]}, {"say": "Done."}]}
    result = loopcheck.run(script, offering_nothing).result
    assert result.broken_rules == ["execution.repeated", "offer.tool-missing"]
    baseline, before = (
        load_baseline(release / "baseline.yaml"),
        read_report(release / "report.json"),
    )
    assert Gate(baseline).decide(result)[:2] == (False, "added-rule")
    comparison = RunComparison(before, Report(results=(result,)))
    assert (list(comparison.changes), comparison.fails) == (["failing by newer rules"], False)
    rewritten = updated(baseline, before.results, CATALOGUE_VERSION, complete=True)
    assert Gate(rewritten).decide(result)[:2] == (True, "new-rule")
