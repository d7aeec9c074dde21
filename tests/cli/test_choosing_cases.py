"""Which cases a run plays: a server's own only under its profile, and none that is excluded."""

import json
from pathlib import Path

import pytest

from loopcheck.cassette.catalogue import CATALOGUE, CATALOGUE_VERSION, file_of
from loopcheck.data.findings import CaseResult, Finding, Report
from loopcheck.report.matrix import RunComparison
from loopcheck.runner import cases
from loopcheck.runner.baseline import load_baseline, updated
from loopcheck.runner.gate import Gate
from support.playing import first_json

PLAIN, GROQ = "plain/one-call", "profile/groq/reasoning-stays-out"
MISTRAL = "profile/mistral/own-ids"
OWN = "loopcheck: 1\nprofile: anthropic\nturns: [{say: Hello.}]\n"


@pytest.fixture(autouse=True)
def small_catalogue(monkeypatch):
    files_in, few = cases._files_in, [file_of(each) for each in (PLAIN, GROQ, MISTRAL)]
    monkeypatch.setattr(cases, "_files_in", lambda at: few if at == CATALOGUE else files_in(at))


@pytest.fixture
def run(cli):
    def run(*words):
        done = cli("run", "--in-process", "--json", "out.json", *words)
        results = json.loads(Path("out.json").read_text())["results"]
        return done, {each["id"]: each["profile"] for each in results}

    return run


@pytest.mark.parametrize(
    ("words", "played", "note"),
    [
        ([], {PLAIN: "default"}, "Left out 2 cases"),
        (["--profile", "groq"], {PLAIN: "groq", GROQ: "groq"}, "use --profile mistral or"),
        (["--profile", "all"], {PLAIN: "default", GROQ: "groq", MISTRAL: "mistral"}, None),
        (["--case", GROQ, "--profile", "anthropic"], {GROQ: "groq"}, None),
        (["-k", GROQ], {GROQ: "groq"}, None),
        (["--group", "profile/groq"], {}, "use --profile groq or --profile all"),
        (["--profile", "all", "--exclude", "groq", "--exclude", "*-ids"], {PLAIN: "default"}, None),
        (["-k", "plain", "--exclude", "plian"], {PLAIN: "default"}, '"plian" does nothing'),
        (["-k", "plain", "--exclude", "one"], {}, "Every case that fits is excluded"),
    ],
)
def test_the_options_choose_the_cases(run, words, played, note):
    done, results = run("--dialect", "openai-chat", *words)
    assert (results, done.exit_code) == (played, int(not played))
    assert note in done.output if note else "Left out" not in done.output


def test_a_cassette_of_the_users_own_always_plays_under_its_profile(run):
    Path("own.yaml").write_text(OWN)
    assert run("own.yaml")[1] == run("own.yaml", "--profile", "groq")[1] == {"own": "anthropic"}


def test_an_option_adds_to_the_excluded_setting_and_an_id_overrides_it(run):
    Path("pyproject.toml").write_text('[tool.loopcheck]\nprofile = "all"\nexclude = ["groq"]')
    assert run("--exclude", "plain")[1] == {MISTRAL: "mistral"}
    assert run("--case", GROQ)[1] == {GROQ: "groq"}


def test_list_shows_what_run_would_play(cli):
    def listed(*words):
        return [case["id"] for case in first_json(cli("list", "--json", *words).stdout)]

    assert listed() == [PLAIN]
    assert listed("--profile", "all", "--exclude", "plain") == [GROQ, MISTRAL]
    assert "Left out 1 case" in cli("list", "-k", "groq").output


def failure(id, profile="default", severity="error", since=None, rule="replay.text-lost"):
    verdict = "fail" if severity == "error" else "pass"
    finding = Finding(rule, severity, "", since=since)
    return CaseResult(id, "openai-chat", profile, "spec", verdict, (finding,), since=1)


@pytest.mark.parametrize(("words", "moves_on"), [([], True), (["--exclude", "groq"], False)])
def test_a_baseline_keeps_the_cases_that_did_not_play(run, words, moves_on):
    entry = {"id": GROQ, "dialect": "openai-chat", "profile": "groq", "rules": ["replay.text-lost"]}
    Path("known.yaml").write_text(json.dumps({"baseline": 1, "catalogue": 2, "known": [entry]}))
    assert run("--baseline", "known.yaml", *words)[0].exit_code == 0
    run("--baseline", "known.yaml", "--write-baseline", "--loop", "reference", *words)
    baseline = load_baseline(Path("known.yaml"))
    assert [each.id for each in baseline.known] == [GROQ]
    assert baseline.catalogue == (CATALOGUE_VERSION if moves_on else 2)
    # It has yet to be judged by the newer rules, so they do not count in it.
    newer = failure(GROQ, "groq", since=3, rule="offer.system-lost")
    assert Gate(baseline).decide(newer).kind == "added-rule"


@pytest.mark.parametrize(("catalogue", "fails"), [(2, False), (3, True)])
def test_an_older_baseline_may_list_what_only_warns(catalogue, fails):
    gate = Gate(updated(None, [failure(PLAIN)], catalogue))
    assert gate.decide(failure(PLAIN, severity="warning")).fails == fails


@pytest.mark.parametrize(
    ("catalogue", "chosen", "regressions"), [(2, "default", 0), (3, "default", 1), (2, "kimi", 2)]
)
def test_a_servers_case_that_an_upgrade_leaves_out_is_no_regression(catalogue, chosen, regressions):
    earlier = (failure("a", chosen), failure("b", chosen), failure(GROQ, "groq"))
    later = Report(catalogue=3, results=(failure("a"), failure("b")))
    assert (
        RunComparison(Report(catalogue=catalogue, results=earlier), later).regressions
        == regressions
    )
