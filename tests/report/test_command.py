from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from loopcheck.data.findings import Evidence, Finding, ShownExchange
from loopcheck.report.html import html_of
from loopcheck.report.matrix import RunComparison, differing, merge
from loopcheck.report.run_files import write_report
from support.results import hostile_report, report, result


@pytest.fixture
def run(cli):
    """Runs `loopcheck report` on the given reports, saved as 0.json, 1.json and so on."""

    def invoke(reports, *options):
        names = [f"{number}.json" for number in range(len(reports))]
        for name, each in zip(names, reports, strict=True):
            write_report(each, Path(name))
        return cli("report", *names, *options)

    return invoke


def structure(page):
    """Each element of `page`, with the names of its attributes."""
    elements = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: elements.append((tag, list(dict(attributes))))
    parser.feed(page)
    return elements


def test_shards_and_dialects_of_one_subject_merge():
    mine, other = merge(
        [
            ("1.json", report(result("a"), subject="mine")),
            ("2.json", report(result("a"))),
            ("3.json", report(result("a"), result("b"), subject="mine", finished=False)),
            ("4.json", report(result("a", "fail", dialect="gemini"), subject="mine")),
        ]
    )
    assert (mine.subject, mine.totals, mine.finished) == ("mine", {"pass": 2, "fail": 1}, False)
    assert other.subject == "2.json"


@pytest.mark.parametrize(
    "later",
    [
        report(result("a", "fail"), subject="mine"),
        report(result("b"), subject="mine", versions={"sdk": "2"}),
    ],
)
def test_runs_that_disagree_stay_apart(later):
    first = report(result("a"), subject="mine", versions={"sdk": "1"})
    columns = merge([("1.json", first), ("2.json", later)])
    assert [column.subject for column in columns] == ["mine", "mine (2.json)"]


def test_a_failure_is_not_hidden_by_a_pass_with_the_same_id():
    assert report(result("a", "fail"), result("a")).totals == {"fail": 1}


@pytest.mark.parametrize(
    ("before", "after", "change", "regressions"),
    [
        ("pass", "fail one", "newly failing", 1),
        ("refused", "error", "newly failing", 1),
        ("fail one", "fail two", "changed rules", 1),
        ("fail one two", "fail one", "changed rules", 0),
        ("fail one", "refused", "fixed", 0),
        ("fail one", "skip", "no longer judged", 1),
        ("pass", "inconclusive", "no longer judged", 1),
        ("skip", "pass", "changed verdict", 0),
        ("fail one", "error", "changed verdict", 1),
        ("", "fail one", "added", 0),
        ("", "error", "added", 1),
        ("pass", "", "no longer judged", 1),
        ("skip", "", "gone", 0),
        ("fail one", "fail one", None, 0),
    ],
)
def test_changes(before, after, change, regressions):
    runs = [report(result("a", *words.split())) if words else report() for words in (before, after)]
    comparison = RunComparison(*runs)
    assert list(comparison.changes) == ([change] if change else [])
    assert comparison.regressions == regressions


def test_a_comparison_lists_few_of_the_added_cases_that_do_not_fail():
    added = [*(result(f"new/{number}") for number in range(5)), result("new/bad", "fail", "rule")]
    text = RunComparison(report(result()), report(result(), *added)).text()
    assert text.count("not run → pass") == 3
    assert "new/bad" in text
    assert "and 2 more that do not fail" in text


def test_each_regression_is_marked_in_text_and_in_markdown(run):
    before = report(result("a", "fail", "one"), result("b", "fail", "one", "two"))
    after = report(result("a", "fail", "two"), result("b", "fail", "one"))
    lines = run([before, after], "--compare").output.splitlines()
    assert [line.split()[0] for line in lines if line.endswith("◀ regression")] == ["a"]
    run([before, after], "--compare", "--out", "out.md")
    lines = Path("out.md").read_text(encoding="utf-8").splitlines()
    assert [line.split()[1] for line in lines if line.endswith("| **yes** |")] == ["a"]


@pytest.mark.parametrize(
    ("one", "other", "differs"),
    [
        ({"chat": "pass"}, {"chat": "refused"}, True),
        ({"chat": "pass"}, {"gemini": "fail"}, True),
        ({"chat": "pass", "gemini": "skip"}, {"gemini": "fail"}, True),
        ({"chat": "fail"}, {"chat": "skip"}, True),
        ({"chat": "pass"}, {"chat": "skip"}, False),
        ({"chat": "fail"}, {"gemini": "fail"}, False),
        ({"chat": "pass", "gemini": "fail"}, {"chat": "pass", "gemini": "fail"}, False),
    ],
)
def test_what_counts_as_a_difference(one, other, differs):
    columns = [
        report(*(result("a", verdict, dialect=dialect) for dialect, verdict in each.items()))
        for each in (one, other)
    ]
    assert differing(columns) == ({"a"} if differs else set())


def test_the_causes_of_overlapping_shards_count_each_case_once(run):
    a, b, c = (result(id, "fail", "text.damaged") for id in "abc")
    run([report(a, b, subject="x"), report(b, c, subject="x")], "--out", "out.md")
    assert "| The answer is not what the model said | 3 |" in Path("out.md").read_text("utf-8")


def test_traffic_adds_little_to_the_page():
    def case(number):
        stream = "".join(f'data: {{"id":"c{number}","delta":"word {n}"}}\n\n' for n in range(60))
        return result(f"a/{number}", evidence=Evidence((ShownExchange("{}", 200, stream),)))

    cases = [case(number) for number in range(100)]
    traffic = sum(len(each.evidence.exchanges[0].response) for each in cases)
    assert len(html_of([report(*cases)])) - len(html_of([report()])) < traffic / 4


def test_a_comparison_exits_1_only_on_a_regression(run):
    good, bad = report(result("a")), report(result("a", "fail", "one"))
    worse = run([good, bad], "--compare")
    assert worse.exit_code == 1
    assert "a [openai-chat]  pass → fail (one)" in worse.output
    assert run([bad, good], "--compare").exit_code == 0
    assert run([good, bad], "--compare", "--out", "changes.md").exit_code == 1
    assert "## Newly failing" in Path("changes.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        (report(result()), report(result(), finished=False), "the later run did not finish"),
        (report(finished=False), report(result()), "the earlier run did not finish"),
        (report(result("a", "error")), report(result("a", "error")), "judged no case"),
        (
            report(result("a", "fail", "one", harm={"one f": 1})),
            report(result("a", "fail", "one", harm={"one g": 1})),
            "one g: 0 → 1",
        ),
    ],
)
def test_a_comparison_fails_though_no_verdict_changed(run, before, after, words):
    outcome = run([before, after], "--compare")
    assert (outcome.exit_code, words in outcome.output) == (1, True)


@pytest.mark.parametrize("before", [("pass",), ("fail", "one")])
@pytest.mark.parametrize(("catalogue", "status"), [(2, 0), (3, 1)])
def test_a_rule_newer_than_the_earlier_run_is_only_listed(run, before, catalogue, status):
    after = result("a", "fail", findings=(Finding("newer", "error", "broke it", since=3),))
    outcome = run([report(result("a", *before), catalogue=catalogue), report(after)], "--compare")
    assert outcome.exit_code == status
    assert ("failing by newer rules (1)" in outcome.output) == (not status)


def test_the_markdown_summary(run):
    reports = [
        report(result("a"), result("b", "fail", "one"), subject="x", versions={"sdk": "1.0"}),
        report(result("a"), subject="y", finished=False),
    ]
    assert run(reports, "--out", "out.md").exit_code == 0
    lines = Path("out.md").read_text(encoding="utf-8").splitlines()
    assert "| x | 1 | 1 | sdk 1.0 |" in lines
    assert "| y (stopped early) | 1 | 0 |  |" in lines
    assert lines[-3] == r"| b \[openai-chat\] | spec | **fail (one)** | not run |"


@pytest.mark.parametrize("options", [(), ("--compare",)])
@pytest.mark.parametrize("out", ["out.html", "out.md"])
def test_hostile_text_adds_no_element_or_attribute(run, out, options):
    def page(each):
        run([each, report()], "--out", out, *options)
        text = Path(out).read_text(encoding="utf-8")
        assert "\x1b" not in text
        return MarkdownIt().enable("table").render(text) if out.endswith(".md") else text

    harmless = report(result("a/b", "fail", "one"), subject="x", versions={"sdk": "1"})
    assert structure(page(hostile_report())) == structure(page(harmless))


def test_an_empty_report_still_gives_a_page(run):
    assert run([report()], "--out", "out.html").exit_code == 0
    assert "0 cases" in Path("out.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ((), "--out"),
        (("--compare",), "two files"),
        (("--out", "0.json"), "overwrite"),
        (("missing.json", "--out", "out.html"), "missing.json"),
    ],
)
def test_wrong_usage_exits_2_and_writes_nothing(run, options, message):
    outcome = run([report(result())], *options)
    assert outcome.exit_code == 2
    assert message in outcome.output
    assert [path.name for path in Path().iterdir()] == ["0.json"]
