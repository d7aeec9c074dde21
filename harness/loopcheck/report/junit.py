"""Writes a run as JUnit XML."""

from pathlib import Path
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from loopcheck import files
from loopcheck.data.findings import CaseResult, Report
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
    suite.extend([_testcase(result, gate.decide(result)) for result in report.results])
    if not report.finished:  # or a CI service would show the results so far as a pass
        stopped = SubElement(suite, "testcase", classname="loopcheck", name="the run", time="0")
        SubElement(stopped, "error", message="the run did not finish", type="unfinished")
    counted = {"tests": "", "failures": "/failure", "errors": "/error", "skipped": "/skipped"}
    for attribute, child in counted.items():
        suite.set(attribute, str(len(suite.findall(f"testcase{child}"))))
    suite.set("time", f"{sum(result.seconds for result in report.results):.3f}")
    indent(root)
    files.write_atomically(path, tostring(root, encoding="utf-8", xml_declaration=True) + b"\n")


def _testcase(result: CaseResult, decision: Decision) -> Element:
    group, seconds = f"loopcheck.{result.tier}", f"{result.seconds:.3f}"
    case = Element("testcase", classname=group, name=case_name(result), time=seconds)
    if decision.fails:
        tag = "error" if result.verdict == "error" else "failure"
        message = decision.explanation or headline(result)
        kind = one_line(", ".join(result.broken_rules)) or decision.kind
        SubElement(case, tag, message=message, type=kind).text = describe(result)
    elif decision.kind != "ok":
        skipped = SubElement(case, "skipped", message=decision.explanation, type="xfail")
        skipped.text = describe(result)
    elif result.verdict in ("skip", "inconclusive"):
        SubElement(case, "skipped", message=headline(result), type=result.verdict)
    elif result.verdict == "refused" or result.findings:
        SubElement(case, "system-out").text = describe(result)
    return case
