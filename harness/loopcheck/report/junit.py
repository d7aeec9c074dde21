"""Writes a run as JUnit XML."""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from loopcheck import files
from loopcheck.data.findings import CaseResult, Cause, Report
from loopcheck.report.causes import describe_cause, heading
from loopcheck.report.diagnoses import describe_diagnosis
from loopcheck.report.text import case_name, describe, headline, one_line
from loopcheck.runner.gate import Decision, Gate


def write_junit(report: Report, path: Path, gate: Gate) -> None:
    """One test a result. It fails where `gate` says so; an excused failure is skipped."""
    root = Element("testsuites", name="loopcheck")
    suite = SubElement(root, "testsuite", name=one_line(report.subject) or "loopcheck")
    if report.versions:
        properties = SubElement(suite, "properties")
        for name, version in report.versions.items():
            SubElement(properties, "property", name=one_line(name), value=one_line(version))
    causes = {cause.id: cause for cause in report.causes}
    for result in report.results:
        suite.append(_testcase(result, gate.decide(result), causes.get(result.cause)))
    if not report.finished:  # or a CI service would show the results so far as a pass
        stopped = SubElement(suite, "testcase", classname="loopcheck", name="the run", time="0")
        SubElement(stopped, "error", message="the run did not finish", type="unfinished")
    _add_diagnoses(suite, report)
    counted = {"tests": "", "failures": "/failure", "errors": "/error", "skipped": "/skipped"}
    for attribute, child in counted.items():
        suite.set(attribute, str(len(suite.findall(f"testcase{child}"))))
    suite.set("time", f"{sum(result.seconds for result in report.results):.3f}")
    indent(root)
    files.write_atomically(path, tostring(root, encoding="utf-8", xml_declaration=True) + b"\n")


def _add_diagnoses(suite: Element, report: Report) -> None:
    """Most viewers show only what failed, so the first failure opens with them."""
    if text := "\n\n".join(map(describe_diagnosis, report.diagnoses)):
        SubElement(suite, "system-out").text = text
        failures = (each for each in suite.iter() if each.tag in ("failure", "error"))
        if (
            any(each.fails for each in report.diagnoses)
            and (first := next(failures, None)) is not None
        ):
            first.text = f"{text}\n\n{first.text}"


def _testcase(result: CaseResult, decision: Decision, cause: Cause | None) -> Element:
    group, seconds = f"loopcheck.{result.tier}", f"{result.seconds:.3f}"
    case = Element("testcase", classname=group, name=case_name(result), time=seconds)
    message = headline(result)
    if cause:
        SubElement(SubElement(case, "properties"), "property", name="cause", value=cause.id)
        message = f"{heading(cause)}: {message}"
    if decision.fails:
        tag = "error" if result.verdict == "error" else "failure"
        message = "; ".join(filter(None, (message, decision.explanation)))
        kind = one_line(", ".join(result.broken_rules)) or decision.kind
        SubElement(case, tag, message=message, type=kind).text = _described(result, cause)
    elif decision.kind != "ok":
        skipped = SubElement(case, "skipped", message=decision.explanation, type="xfail")
        skipped.text = _described(result, cause)
    elif result.verdict in ("skip", "inconclusive"):
        SubElement(case, "skipped", message=message, type=result.verdict)
    elif result.verdict == "refused" or result.findings:
        SubElement(case, "system-out").text = _described(result, cause)
    return case


def _described(result: CaseResult, cause: Cause | None) -> str:
    return f"{describe_cause(cause)}\n\n{describe(result)}" if cause else describe(result)
