import json
from xml.etree import ElementTree

import pytest

from loopcheck.data.errors import LoopcheckError
from loopcheck.report.junit import write_junit
from loopcheck.report.run_files import read_report, write_report
from loopcheck.runner.baseline import updated
from loopcheck.runner.gate import Gate
from support.results import hostile_report, report, result


def test_a_report_survives_the_round_trip(tmp_path):
    path = tmp_path / "new" / "run.json"
    write_report(hostile_report(), path)
    assert read_report(path) == hostile_report()


def test_the_contract_fields_are_always_written(tmp_path):
    write_report(report(result(), result("a/b", "fail", "rule")), tmp_path / "run.json")
    clean, failed = json.loads((tmp_path / "run.json").read_bytes())["results"]
    assert clean["findings"] == []
    assert failed["findings"] == [{"rule": "rule", "severity": "error", "message": "broke rule"}]


def test_the_contract_fields_are_enough_to_read(tmp_path):
    least = {"id": "calls/one", "dialect": "openai-chat", "profile": "default", "tier": "spec"}
    document = {"results": [least | {"verdict": "pass", "findings": [], "extra": 1}]}
    (tmp_path / "run.json").write_text(json.dumps(document))
    assert read_report(tmp_path / "run.json") == report(result())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        (b"", "not JSON"),
        (b"\x80", "not JSON"),
        pytest.param(b"[" * 100_000, "nested deeper than the limit", id="deep"),
        (b"[]", "not a report"),
        (b'{"turns": []}', "missing required field `results`"),
        (b'{"format": 99, "results": 1}', "format 99"),
    ],
)
def test_a_bad_report_is_named_with_its_cause(tmp_path, content, cause):
    path = tmp_path / "run.json"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(LoopcheckError, match=rf"run\.json: .*{cause}"):
        read_report(path)


def junit(tmp_path, run, gate=None):
    write_junit(run, tmp_path / "junit.xml", gate or Gate())
    return ElementTree.parse(tmp_path / "junit.xml").find("testsuite")


def test_junit_maps_each_verdict(tmp_path):
    verdicts = ["pass", "refused", "fail", "skip", "error", "inconclusive"]
    suite = junit(tmp_path, report(*(result(name, name) for name in verdicts)))
    tags = [[child.tag for child in case] for case in suite]
    assert tags == [[], ["system-out"], ["failure"], ["skipped"], ["error"], ["skipped"]]
    counts = [suite.get(name) for name in ("tests", "failures", "errors", "skipped")]
    assert counts == ["6", "1", "1", "2"]


def test_junit_follows_the_gate(tmp_path):
    known = result("a/known", "fail", "rule")
    gate = Gate(updated(None, [known, result("a/mended", "fail", "rule")], 1), strict=True)
    suite = junit(tmp_path, report(known, result("a/mended"), result("a/b", "refused")), gate)
    assert [case[0].tag for case in suite] == ["skipped", "failure", "failure"]
    assert suite[0][0].attrib == {"message": "known failure (rule)", "type": "xfail"}


def test_hostile_text_leaves_junit_well_formed(tmp_path):
    suite = junit(tmp_path, hostile_report())
    assert "</script><img" in suite.find("testcase/failure").text
    assert suite.find(".//img") is None
