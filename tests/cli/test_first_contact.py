"""When the simplest call fails, the run says why, and still judges what it was asked to."""

import json
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import loopcheck
from loopcheck.cli import main
from loopcheck.data.names import DIALECTS
from loopcheck.data.transcript import LoopEnd
from loopcheck.report.diagnoses import describe_diagnosis
from loopcheck.runner import first_contact as contacts
from loopcheck.runner import play
from loopcheck.runner.pool import subject_for
from loopcheck.subjects.task import build_task
from support import newcomers
from support.small_loop import small_loop

TWICE = newcomers.MISTAKES["a real bug"][0]


def contact_with(loop, dialect="openai-chat"):
    subject = subject_for(loop, in_process=True)
    return contacts.first_contact(dialect, subject, play.PlayOptions(), "")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "abc":
        turns = "[{calls: [{name: f}]}, {say: Done.}]"
        (tmp_path / f"{name}.yaml").write_text(f"loopcheck: 1\nturns: {turns}\n")

    def invoke(loop, *words):
        monkeypatch.setattr(newcomers, "chosen", loop, raising=False)
        flags = ("--loop", "support.newcomers:chosen", "--in-process", "--json", "out.json")
        done = CliRunner().invoke(main, [*words, *flags])
        return done, json.loads((tmp_path / "out.json").read_text())

    return invoke


@pytest.mark.parametrize("mistake", newcomers.MISTAKES)
def test_each_mistake_gets_its_own_diagnosis(mistake):
    loop, id, words = newcomers.MISTAKES[mistake]
    diagnosis = contact_with(loop).diagnosis
    assert diagnosis.id == id
    assert words in describe_diagnosis(diagnosis)


@pytest.mark.parametrize("dialect", DIALECTS)
def test_a_sound_loop_gets_none(dialect):
    assert contact_with("reference", dialect) == contacts.Contact(streams=True)


@pytest.mark.parametrize("parameters", [{"q": {"type": "string"}}, {}])
def test_a_sound_loop_is_called_once_whether_or_not_its_fixed_tools_take_the_call(parameters):
    tasks = []

    @loopcheck.loop(tools=[{"name": "own", "parameters": {"properties": parameters}}])
    def loop(task):
        tasks.append(task)
        return small_loop(task)

    assert (contact_with(loop).diagnosis, len(tasks)) == (None, 1)


def test_the_diagnosis_comes_first_and_the_cases_keep_their_verdicts(run):
    done, report = run(TWICE, "run", "a.yaml", "b.yaml", "--junit", "out.xml")
    assert done.stdout.startswith("The simplest call already fails [openai-chat]")
    assert [(r["id"], r["verdict"]) for r in report["results"]] == [("a", "fail"), ("b", "fail")]
    assert [each["id"] for each in report["diagnoses"]] == ["rule", "no-stream"]
    assert ElementTree.parse("out.xml").find(".//failure").text.startswith("The simplest call")


def test_the_diagnosis_gives_its_cause_the_remedy_and_heads_the_pages(run, cli):
    _, report = run(newcomers.MISTAKES["a repr"][0], "run", "a.yaml")
    [cause] = report["causes"]
    assert "not the object that holds it" in cause["remedy"]
    for page in ("out.md", "out.html"):
        cli("report", "out.json", "--out", page)
        assert "already fails the simplest call" in Path(page).read_text(encoding="utf-8")


def test_a_loop_that_cannot_be_loaded_is_diagnosed_in_the_report(run):
    done, report = run(None, "run", "a.yaml")
    assert (done.exit_code, report["diagnoses"][0]["id"]) == (2, "start")


@pytest.mark.parametrize(
    ("words", "verdicts"),
    [(("run", "a.yaml", "b.yaml", "c.yaml"), ["fail", "error", "error"]), (("fuzz",), ["error"])],
)
def test_a_loop_that_hangs_is_not_played_for_long(run, monkeypatch, words, verdicts):
    def hangs_in_its_tool(self, hosts, seconds):
        """The clock is taken out: time is up once the loop has reached its wait."""
        newcomers.adapter(build_task(hosts[0], {}), call=None)
        hosts[0].note_end(LoopEnd("hung", detail="the loop waits at: here"))

    monkeypatch.setattr("loopcheck.subjects.inprocess.InProcessSubject.play", hangs_in_its_tool)
    monkeypatch.setattr(contacts, "_SECONDS_OF_HANGS", 1e-9)
    done, report = run(small_loop, *words)
    assert (done.exit_code, [each["verdict"] for each in report["results"]]) == (1, verdicts)
    assert "the loop hung on the model's call" in done.stdout
    assert "the loop waits at: here" in done.stdout


def test_a_slow_start_is_forgiven_once_a_call_works():
    contact = contacts.Contact(streams=True, patience=1e-9)
    contact.note(loopcheck.run("plain/one-call", loopcheck.InProcess(small_loop)))
    assert contact.patience is None


def test_a_command_is_not_told_that_a_loop_is_a_function():
    lines = """echo '{"loopcheck": 1}'; while read task; do
        echo '{"error": "TypeError: z.from is not a function"}'; done"""
    options = play.PlayOptions(time_scale=0.2)  # an ending before any request is doubted a while
    with closing(subject_for(loopcheck.Command(lines))) as subject:
        diagnosis = contacts.first_contact("openai-chat", subject, options, "").diagnosis
    assert diagnosis.advice == "Mend the line that raised, in the adapter's set-up."
