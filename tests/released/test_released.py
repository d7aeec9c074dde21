"""What a release stored still opens whole, and what it offered is still there."""

import json
import runpy
from pathlib import Path

import msgspec
import pytest

import loopcheck
from loopcheck.baseline import Gate, load_baseline, save_baseline
from loopcheck.report.jsonfile import read_report
from loopcheck.snapshot.text import snapshot_of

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
