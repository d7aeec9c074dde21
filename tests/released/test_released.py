"""What a release stored still opens whole, and what it offered is still there."""

import functools
import inspect
import json
import pkgutil
from dataclasses import replace
from pathlib import Path

import msgspec
import pytest

import loopcheck
from loopcheck.cassette.catalogue import CATALOGUE_VERSION
from loopcheck.cli import main
from loopcheck.data.findings import Report
from loopcheck.profiles import PROFILE_NAMES
from loopcheck.report.matrix import RunComparison
from loopcheck.report.run_files import read_report
from loopcheck.report.snapshot import snapshot_of
from loopcheck.rules import RULES
from loopcheck.runner.baseline import load_baseline, save_baseline, updated
from loopcheck.runner.cases import find_cases
from loopcheck.runner.gate import Gate
from loopcheck.runner.probe.scenarios import SCENARIOS
from loopcheck.strategies import QUIRKS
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


def is_offered(kind, name):
    """`name` is a command and its flag, an id, or a Python name with perhaps one parameter."""
    if kind == "command":
        command, flag = name.split()
        return any(flag in each.opts for each in main.get_command(None, command).params)
    if kind != "python":
        return name in ids()[kind]
    path, _, parameter = name.rstrip(")").partition("(")
    value = pkgutil.resolve_name(path)
    return not parameter or parameter in inspect.signature(value).parameters


@functools.cache
def ids():
    return {
        "case": {case.id for case in find_cases()},
        "profile": PROFILE_NAMES,
        "quirk": QUIRKS,
        "rule": RULES,
        "scenario": {scenario.id for scenario in SCENARIOS},
    }


@each_release
def test_no_documented_name_is_gone(release):
    lines = (release / "names.txt").read_text().splitlines()
    assert [line for line in lines if not is_offered(*line.split(maxsplit=1))] == []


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


@pytest.mark.parametrize("module", ["", ".recorder", ".reference", ".strategies"])
def test_a_public_module_has_every_name_that_it_lists(module):
    public = pkgutil.resolve_name(f"loopcheck{module}")
    assert [name for name in public.__all__ if not hasattr(public, name)] == []
