"""Builds judged cases for the tests of reports and baselines."""

from loopcheck.data.findings import CaseResult, Evidence, Finding, Report, ShownExchange

# Something for each place that text is written to: HTML, XML, Markdown, rich and a terminal.
HOSTILE = (
    "</script><img src=x onerror=\"document.title='taken'\"><!--]]>{{7*7}}"
    "[link](https://example.com) | `code` [bold]b[/] :smile: \x1b[2J\x00\r\u202e\ud800"
)


def result(id="calls/one", verdict="pass", *rules, **fields):
    findings = tuple(Finding(rule, "error", f"broke {rule}") for rule in rules)
    defaults = {"dialect": "openai-chat", "profile": "default", "tier": "spec"}
    return CaseResult(id=id, verdict=verdict, **(defaults | {"findings": findings} | fields))


def report(*results, **fields):
    return Report(results=results, **fields)


def hostile_report():
    """A failure with `HOSTILE` in every field that takes free text."""
    finding = Finding(HOSTILE, "error", HOSTILE, HOSTILE, HOSTILE, 0, 1, (HOSTILE,))
    evidence = Evidence((ShownExchange(HOSTILE, 200, HOSTILE),), (HOSTILE,), (HOSTILE,), HOSTILE)
    texts = dict.fromkeys(("dialect", "profile", "reason", "title", "why", "repeat"), HOSTILE)
    failure = result(
        HOSTILE,
        "fail",
        findings=(finding,),
        evidence=evidence,
        source="javascript:document.title='taken'",
        **texts,
    )
    return report(failure, subject=HOSTILE, versions={HOSTILE: HOSTILE})
