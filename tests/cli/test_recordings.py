"""Real recordings, played into the reference loop, run the calls that their manifest lists."""

from contextlib import closing

from jsonschema import Draft7Validator

from loopcheck.data.jsontext import canonical
from loopcheck.runner.play import PlayOptions, run_case
from loopcheck.runner.pool import subject_for
from loopcheck.traffic.sources import read_cases
from support.files import UNLISTED


def fits_its_tool(call, outcomes):
    """One recorded model passes an argument that its tool forbids."""
    specs = [o.setup.specs.get(call["name"]) for o in outcomes]
    return any(Draft7Validator(s.parameters).is_valid(call["arguments"]) for s in specs if s)


def test_every_recording_passes_and_runs_its_calls(manifest):
    wrong = {}
    with closing(subject_for("reference", in_process=True)) as subject:
        for path, interactions in manifest.items():
            outcomes = [
                run_case(case, case.dialects[0], subject, PlayOptions())
                for case in read_cases(path)
            ]
            runs = [run for outcome in outcomes for run in outcome.transcript.executions]
            ran = [(run.name, run.arguments) for run in runs if run.name != UNLISTED]
            meant = [
                (call["name"], call["arguments"])
                for exchange in interactions
                for call in exchange.get("calls") or ()
                if call["arguments"] is not None and fits_its_tool(call, outcomes)
            ]
            if canonical(ran) != canonical(meant):
                wrong[path] = (ran, meant)
            elif failed := [o.result for o in outcomes if o.verdict != "pass"]:
                wrong[path] = [(r.verdict, r.reason, r.findings) for r in failed]
    assert wrong == {}
