"""Every output shows the same causes, and a baseline accepts one with one reason."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace

from loopcheck.data.findings import Cause, Clues, Evidence, Finding, Report
from loopcheck.report.causes import cause_lines, evidence_in
from loopcheck.report.markdown import markdown_of
from loopcheck.runner.baseline import Baseline, KnownCause, load_baseline, updated
from loopcheck.runner.gate import Gate
from support.results import result

CALL = "turns: [{calls: [{name: f, id: %s, arguments: {n: %d}}]}, {say: Done.}]"
RUN = "run", "cases", "--loop", "support.broken_loops:MintsNoId_loop", "--in-process"
TITLE = "Call ids that are missing"


def write_case(number, id="null"):
    Path("cases").mkdir(exist_ok=True)
    Path(f"cases/c{number}.yaml").write_text(f"loopcheck: 1\ntier: field\n{CALL % (id, number)}\n")


@pytest.fixture
def run(cli):
    for number in (1000, 1, 10, 100):
        write_case(number)
    write_case(5, "sound")
    return lambda *flags: cli(*RUN, *flags)


def test_the_terminal_shows_the_cause_once_and_the_cases_on_request(run):
    brief = run().stdout
    assert brief.count(TITLE) == 1
    assert "[ids-trusted]: 4 cases" in brief
    assert "case  c1: " in brief
    assert "fix   Keep the set of ids" in brief
    assert "FAIL" not in brief
    assert len(brief.splitlines()) < 12
    assert run("--show-cases").stdout.count("FAIL c") == 4
    alone = run("--case", "c10").stdout
    assert alone.index("FAIL c10") < alone.index(TITLE)


def test_json_junit_and_markdown_have_the_same_cause(run, cli):
    assert run("--json", "out.json", "--junit", "out.xml").exit_code == 1
    report = json.loads(Path("out.json").read_bytes())
    [cause] = report["causes"]
    assert [each["cause"] for each in report["results"]] == [*[cause["id"]] * 4, ""]
    failures = ElementTree.parse("out.xml").findall(".//failure")
    assert [each.get("message").startswith(cause["title"]) for each in failures] == [True] * 4
    assert cause["remedy"] in failures[0].text
    cli("report", "out.json", "--out", "out.md")
    markdown = Path("out.md").read_text(encoding="utf-8")
    assert f"| {cause['title']} | 4 |" in markdown
    assert cause["remedy"] in markdown


def test_markdown_keeps_the_code_in_a_remedy_and_no_other_markup():
    report = Report(results=(), causes=(Cause("a", "A", "Use `a_b`, not *c* or ``d` `<e>`."),))
    assert r"Use `a_b`, not \*c\* or " in markdown_of([report])
    assert "<e>" not in markdown_of([report])


def test_a_written_baseline_asks_for_one_reason_and_still_sees_a_new_case(run):
    run("--baseline", "b.yaml", "--write-baseline")
    text = Path("b.yaml").read_text()
    assert text.count('reason: ""') == 1
    Path("b.yaml").write_text(text.replace('reason: ""', "reason: Ours has ids."))
    assert run("--baseline", "b.yaml", "-v").stdout.count("): Ours has ids.") == 4
    write_case(6)
    assert run("--baseline", "b.yaml").exit_code == 1
    run("--baseline", "b.yaml", "--write-baseline", "--case", "c6")
    assert [each.reason for each in load_baseline(Path("b.yaml")).causes] == ["Ours has ids."]


@pytest.mark.parametrize(("id", "status"), [("ids-trusted", 0), ("calls-mixed", 1)])
def test_a_cause_that_is_written_by_hand_is_accepted_in_every_case(run, id, status):
    Path("b.yaml").write_text(f"baseline: 1\ncatalogue: 3\ncauses:\n- id: {id}\n  reason: Fine.\n")
    assert run("--baseline", "b.yaml").exit_code == status


def test_an_accepted_cause_hides_no_worse_bug_in_the_same_case():
    gate = Gate(Baseline(3, causes=(KnownCause("ids-trusted"),)))
    assert gate.decide(result("a", "fail", "replay.empty-id", "execution.repeated")).fails
    assert not gate.decide(result("a", "fail", "replay.empty-id", "events.duplicate-id")).fails
    assert gate.decide(result("a", "error")).fails


@pytest.mark.parametrize(
    ("accepted", "failing"), [("framing", 3), ("calls-mixed", 0), ("calls-misread", 0)]
)
def test_a_whole_run_excuses_only_the_failures_that_it_lists_under_the_cause(accepted, failing):
    def lost(id, *faults):
        return result(id, "fail", "execution.lost", clues=Clues(("index-reused", *faults)))

    results = [lost("a"), lost("b"), lost("c", "line-spacing")]
    gate = Gate(Baseline(3, causes=(KnownCause(accepted),)))
    assert not gate.decide(results[-1]).fails
    assert sum(gate.after(results).decide(each).fails for each in results) == failing
    assert (f'cause "{accepted}"' in gate.after(results).summary(results)) == bool(failing)


def test_a_reason_follows_its_cause_to_a_new_id_and_goes_when_that_is_fixed():
    def crash(origin):
        return result("a", "fail", "ending.crashed", clues=Clues(origin=origin))

    first = updated(None, [crash("one")], 3, complete=True)
    first = replace(first, causes=(replace(first.causes[0], reason="Upstream."),))
    second = updated(first, [crash("two")], 3, complete=True)
    assert [(each.id, each.reason) for each in second.causes] == [("raised-two", "Upstream.")]
    assert updated(second, [result("a")], 3, complete=True).causes == ()


def laid_out(results, *screen):
    lines = cause_lines(Report(results=tuple(results)), Gate().decide, *screen)
    return [label + text for _, label, text in lines]


def test_causes_that_would_not_fit_are_packed_and_lose_no_words():
    rules = "replay.empty-id", "offer.system-lost", "execution.unapproved"
    results = [result(rule, "fail", rule, clues=Clues()) for rule in rules]
    roomy, packed = laid_out(results, 80, 100), laid_out(results, 80, 20)
    assert len(packed) <= len(roomy) - 4
    assert max(map(len, roomy + packed)) <= 80
    assert set(" ".join(roomy).split()) <= set(" ".join(packed).split())
    assert packed[-2].startswith("where all: In the loop")


def test_a_hang_names_the_users_line_however_deep_it_waits():
    files = "/home/app.py", *(f"/env/site-packages/{name}/io.py" for name in "abc")
    stack = "".join(f'\n  File "{file}", line 7, in read\n    read()' for file in files)
    evidence = Evidence(ending=f"did not end\nthe loop waits at:{stack}")
    lines = laid_out([result("a", "fail", "bounds.timeout", evidence=evidence)])
    assert "it waits at app.py:7 in read > c/io.py:7 in read" in map(str.strip, lines)


def test_no_part_of_a_key_is_left_where_the_evidence_is_cut():
    key = "sk-proj-Zq81kLmN0pQrStUvWx9876543210abcdefgh"
    finding = Finding("text.damaged", "error", "", "fine", f"{'word ' * 9}{key}")
    assert "Zq81" not in evidence_in(result("a", "fail", findings=(finding,)))


def test_a_hang_in_the_standard_library_names_the_package_that_called_it():
    files = "/home/app.py", "/env/site-packages/agent/run.py", "/python/asyncio/queues.py"
    stack = "".join(f'\n  File "{file}", line 7, in f\n    f()' for file in files)
    evidence = Evidence(ending=f"did not end\nthe loop waits at:{stack}")
    text = "\n".join(laid_out([result("a", "fail", "bounds.timeout", evidence=evidence)]))
    assert "app.py:7 in f > agent/run.py:7 in f > queues.py:7 in f" in text
