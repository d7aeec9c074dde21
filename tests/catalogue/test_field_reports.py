"""Every publicly reported fault has a cassette in each of its dialects, and a valid look-alike."""

import re
from dataclasses import dataclass
from pathlib import Path

import pytest

from loopcheck.data.names import DIALECTS
from loopcheck.playback.render import dialects_of
from support.files import load_catalogue

REPORTS = Path(__file__).parents[3] / "shared" / "field" / "quirks.md"
DIALECT_WORDS = {
    "Chat": "openai-chat",
    "Anthropic": "anthropic-messages",
    "Responses": "openai-responses",
    "Gemini": "gemini",
}
# A report marked as valid behaviour needs no look-alike: its stream is read as the protocol says,
# and nothing is repaired. Any other report without one is listed here, with the reason.
EXEMPT: dict[str, str] = {}
HTTP_LOOK_ALIKES = {
    "http/rate-limited": "http/valid-rate-limit-headers",
    "http/server-error-then-success": "http/valid-same-call-after-retry",
    "http/retry-after-tool": "http/valid-same-call-after-retry",
    "http/html-error-page-then-success": "http/valid-error-page-as-answer",
    "http/json-in-place-of-stream": "http/valid-content-type-with-charset",
    "http/gzip": "http/valid-identity-encoding",
}


@dataclass(frozen=True)
class FieldReport:
    name: str
    dialects: frozenset[str]
    urls: frozenset[str]
    is_valid_behaviour: bool

    def names(self, cassette):
        """Whether the id holds the name in whole parts, as `leak/kimi/content` does `leak-kimi`."""
        pattern = self.name.replace("-", "[-/]")
        return re.search(rf"(^|/){pattern}(/|$)", cassette.id) is not None

    def is_shown_by(self, cassette):
        return self.names(cassette) and cassette.source in self.urls

    def is_mimicked_by(self, cassette):
        return self.names(cassette) and "/valid-" in cassette.id and cassette.tier == "spec"


def read_report(section):
    words = re.search(r"\*\*Dialect:\*\* (.*)", section)[1]
    named = {dialect for word, dialect in DIALECT_WORDS.items() if word in words}
    return FieldReport(
        name=re.match(r"`(.+?)`", section)[1],
        dialects=frozenset(DIALECTS if words.startswith("Any") else named),
        urls=frozenset(re.findall(r"<(https://[^>]+)>", section)),
        is_valid_behaviour="(valid behaviour)" in words,
    )


@pytest.fixture(scope="module")
def reports():
    if not REPORTS.is_file():
        pytest.skip("the field reports are not beside this checkout")
    sections = REPORTS.read_text(encoding="utf-8").split("\n### ")[1:]
    found = [read_report(section) for section in sections]
    assert found
    assert all(report.dialects and report.urls for report in found)
    return found


@pytest.fixture(scope="module")
def catalogue():
    return load_catalogue()


@pytest.fixture(scope="module")
def cassettes(reports, catalogue):
    """The cassettes that show each report: named after it, and linking one of its sources."""
    return {report: list(filter(report.is_shown_by, catalogue)) for report in reports}


def test_every_report_has_a_cassette(cassettes):
    assert [report.name for report, shown in cassettes.items() if not shown] == []


def test_every_report_is_played_in_each_of_its_dialects(cassettes):
    unplayed = {
        report.name: sorted(missing)
        for report, shown in cassettes.items()
        if (missing := report.dialects.difference(*map(dialects_of, shown)))
    }
    assert unplayed == {}


def test_every_repair_has_a_look_alike_unless_it_is_exempt(reports, catalogue):
    without = {
        report.name
        for report in reports
        if not report.is_valid_behaviour and not any(map(report.is_mimicked_by, catalogue))
    }
    assert without == set(EXEMPT)


@pytest.mark.parametrize(("fault", "look_alike"), HTTP_LOOK_ALIKES.items())
def test_an_http_fault_and_its_look_alike_play_in_every_dialect(catalogue, fault, look_alike):
    played = {case.id: set(dialects_of(case)) for case in catalogue}
    assert played[fault] == played[look_alike] == set(DIALECTS)
