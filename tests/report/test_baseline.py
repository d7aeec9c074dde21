import pytest
from msgspec.structs import replace

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.findings import Finding
from loopcheck.runner.baseline import (
    Baseline,
    CaseKey,
    KnownFailure,
    load_baseline,
    save_baseline,
    updated,
)
from loopcheck.runner.gate import Gate
from support.results import HOSTILE, result

ENTRY = KnownFailure("a/known", "openai-chat", "default", ("one", "two"), "upstream bug")
BASELINE = Baseline(catalogue=2, known=(ENTRY,))


@pytest.mark.parametrize(
    ("judged", "fails", "kind"),
    [
        (result("a/known", "fail", "two", "one"), False, "known"),
        (result("a/known", "fail", "one"), False, "known"),
        (result("a/known", "fail", "one", "three"), True, "new-rule"),
        (result("a/known", "fail", "one", dialect="gemini"), True, "failed"),
        (result("a/known", "fail", "one", profile="mistral"), True, "failed"),
        (result("a/known", "pass"), True, "fixed"),
        (result("a/known", "refused"), True, "fixed"),
        (result("a/known", "skip"), True, "unjudged"),
        (result("a/other", "skip"), False, "ok"),
        (result("a/known", "error"), True, "failed"),
        (result("a/other", "pass", since=3), False, "ok"),
        (result("a/other", "refused"), False, "ok"),
        (result("a/other", "fail", "one"), True, "failed"),
        (result("a/other", "fail", "one", since=2), True, "failed"),
        (result("a/other", "fail", "one", since=3), False, "new-case"),
        (result("a/other", "error", since=3), False, "new-case"),
    ],
)
def test_decisions(judged, fails, kind):
    decision = Gate(BASELINE).decide(judged)
    assert (decision.fails, decision.kind) == (fails, kind)
    assert bool(decision.explanation) == (kind != "ok")


@pytest.mark.parametrize(
    ("strict", "failing"), [(False, ["fail", "error"]), (True, ["refused", "fail", "error"])]
)
def test_without_a_baseline_the_verdict_decides(strict, failing):
    verdicts = ["pass", "refused", "fail", "skip", "error", "inconclusive"]
    gate = Gate(None, strict)
    assert [name for name in verdicts if gate.decide(result("a", name, since=9)).fails] == failing


def test_new_cases_can_be_enforced_without_a_rewrite():
    assert Gate(BASELINE, new_cases=True).decide(result("a/new", "fail", "one", since=3)).fails


def test_a_strict_baseline_also_serves_a_lenient_run():
    refusal = result("a/b", "refused")
    baseline = updated(None, [refusal], 1, strict=True)
    for strict in (True, False):
        assert Gate(baseline, strict).decide(refusal).kind == "known"
        assert Gate(baseline, strict).decide(result("a/b", "fail", "one")).kind == "new-rule"
    assert updated(baseline, [refusal], 1) == baseline
    assert updated(None, [refusal], 1).known == ()


def test_a_rewrite_keeps_reasons_and_drops_what_was_fixed():
    rewritten = updated(BASELINE, [result("a/known", "fail", "three")], 2)
    assert rewritten.known == (KnownFailure(*ENTRY.key, ("three",), "upstream bug", {}, "three"),)
    assert updated(BASELINE, [result("a/known")], 2).known == ()


@pytest.mark.parametrize("verdict", ["skip", "error", "inconclusive"])
def test_a_rewrite_leaves_alone_what_was_not_judged(verdict):
    results = [result("a/known", verdict), result("a/new", verdict, since=3), result("a/ran")]
    rewritten = updated(BASELINE, results, 3)
    assert replace(rewritten, judged=()) == BASELINE
    assert Gate(rewritten).decide(result("a/known", "skip")).fails == (verdict != "skip")


def test_a_partial_rewrite_opts_in_to_only_the_cases_that_it_ran():
    gate = Gate(updated(BASELINE, [result("a/ran", since=3)], 3))
    assert gate.decide(result("a/ran", "fail", "one", since=3)).fails
    assert not gate.decide(result("a/not-run", "fail", "one", since=3)).fails


def test_a_complete_rewrite_moves_on_but_never_back():
    partial = updated(BASELINE, [result("a/ran", since=3)], 3)
    whole = updated(partial, [], 3, complete=True)
    assert (whole.catalogue, whole.adopted, whole.known) == (3, (), (ENTRY,))
    assert updated(BASELINE, [], 1, complete=True).catalogue == 2


def test_a_case_that_was_judged_must_stay_so_until_a_rewrite():
    baseline, skipped = updated(None, [result("a/b")], 1), result("a/b", "skip")
    assert Gate(baseline).decide(skipped)[:2] == (True, "unjudged")
    assert not Gate(updated(baseline, [skipped], 1)).decide(skipped).fails


@pytest.mark.parametrize("case", ["a/known", "a/other"])
def test_a_rule_newer_than_the_baseline_counts_once_it_is_rewritten(case):
    newer = Finding("newer", "error", "broke it", since=3)
    failure = result(case, "fail", findings=(newer,))
    assert Gate(BASELINE).decide(failure)[:2] == (False, "added-rule")
    assert Gate(BASELINE, new_cases=True).decide(failure).fails
    assert Gate(updated(BASELINE, [result(case)], 3)).decide(failure).fails
    assert not Gate(updated(BASELINE, [result("a/third")], 3)).decide(failure).fails
    with_an_old_rule = result(case, "fail", findings=(newer, Finding("old", "error", "too")))
    assert Gate(BASELINE).decide(with_an_old_rule).fails


def test_the_catalogue_moves_on_with_the_last_shard():
    first = updated(BASELINE, [], 3, complete=True, shard=(2, 2))
    assert updated(first, [], 3, complete=True, shard=(2, 2)).catalogue == 2
    assert updated(first, [], 3, complete=True, shard=(1, 2)).catalogue == 3


def test_the_file_does_not_depend_on_the_order_of_results():
    results = [result(name, "fail", "one") for name in "bca"]
    assert updated(None, results, 1) == updated(None, reversed(results), 1)


def test_a_baseline_survives_the_round_trip(tmp_path):
    odd = KnownFailure("1e3", "no", "null", ("a: b",), HOSTILE + "\x85\n")
    ids = ("a/b", "a/b c", "a/b/c", "plain", "/", "a/", "100%20", "\u2028", "1e3")
    baseline = updated(None, [result(case, dialect="gemini") for case in ids], 2)
    baseline = updated(baseline, [result("a/b", since=3)], 3, complete=True, shard=(2, 3))
    assert baseline.expected == {(case, "gemini"): 2 for case in ids} | {("a/b", "openai-chat"): 3}
    assert (baseline.adopted, baseline.shards.done) == ((CaseKey(*result("a/b").key),), (2,))
    known = (replace(ENTRY, harm={"one f.x = 0a": 2}), odd)
    baseline = replace(baseline, known=known).owned_by(["node loop.mjs"])
    save_baseline(baseline, tmp_path / "known.yaml")
    assert load_baseline(tmp_path / "known.yaml") == baseline


def test_the_last_entry_can_be_deleted_by_hand(tmp_path):
    (tmp_path / "known.yaml").write_text("baseline: 1\ncatalogue: 1\nknown:\n")
    assert load_baseline(tmp_path / "known.yaml") == Baseline(catalogue=1)


HEAD = "baseline: 1\ncatalogue: 1\nknown:\n"
LINE = "- {id: a, dialect: b, profile: c, rules: [d]}\n"


def test_a_reason_may_be_left_empty(tmp_path):
    (tmp_path / "known.yaml").write_text(HEAD + LINE.replace("}", ", reason: }"))
    assert load_baseline(tmp_path / "known.yaml").known == (
        KnownFailure("a", "b", "c", ("d",), ""),
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (None, " No such file"),
        ("", "1: not a baseline"),
        ("baseline: 2", "1: this baseline is in format 2"),
        ("baseline: 1", "1: the key `catalogue` is missing"),
        ("baseline: [", r"\d: not valid YAML"),
        (HEAD + LINE.replace("rules", "rule"), "4: unknown key 'rule'; did you mean 'rules'"),
        (HEAD + LINE + LINE, "5: a is listed twice"),
    ],
)
def test_a_bad_baseline_is_named_with_its_line_and_cause(tmp_path, text, cause):
    path = tmp_path / "known.yaml"
    if text is not None:
        path.write_text(text)
    with pytest.raises(LoopcheckError, match=rf"known\.yaml:{cause}"):
        load_baseline(path)
