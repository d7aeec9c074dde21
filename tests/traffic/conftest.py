from contextlib import closing

import pytest

from loopcheck.runner.play import PlayOptions, run_case
from loopcheck.runner.pool import subject_for
from loopcheck.traffic.sources import read_cases
from support.playing import first_json
from support.recorded import har


@pytest.fixture
def inspected(cli, tmp_path):
    """Writes its entries to `traffic.har`, and gives the turns of `inspect --json`."""

    def inspected(*entries):
        path = har(tmp_path / "traffic.har", *entries)
        return first_json(cli("inspect", path, "--json").stdout)["turns"]

    return inspected


@pytest.fixture(params=[(), ("--split",)], ids=["whole", "split"])
def replayed(request, cli, tmp_path):
    """Imports `traffic.har`, which holds one run, and plays it into the reference loop."""

    def replayed():
        assert cli("import", "traffic.har", "--out", "cases", *request.param).exit_code == 0
        [path] = (tmp_path / "cases").iterdir()
        [case] = read_cases(path)
        with closing(subject_for("reference", in_process=True)) as subject:
            outcome = run_case(case, case.dialects[0], subject, PlayOptions())
        assert outcome.verdict == "pass", outcome.result.findings
        ran = [(each.name, each.arguments, each.result) for each in outcome.transcript.executions]
        return case.tier, ran, outcome.transcript.conduct.end.text

    return replayed
