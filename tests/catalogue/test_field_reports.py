"""Every publicly reported fault has a cassette, in each dialect that it was reported in."""

import re
from dataclasses import dataclass
from pathlib import Path

import pytest

from loopcheck.cassette.catalogue import load_catalogue
from loopcheck.cassette.render import dialects_of
from loopcheck.data.names import DIALECTS

REPORTS = Path(__file__).parents[3] / "shared" / "field" / "quirks.md"
DIALECT_WORDS = {
    "Chat": "openai-chat",
    "Anthropic": "anthropic-messages",
    "Responses": "openai-responses",
    "Gemini": "gemini",
}


@dataclass(frozen=True)
class FieldReport:
    name: str
    dialects: frozenset[str]
    urls: frozenset[str]

    def names(self, cassette):
        """Whether the id holds the name in whole parts, as `leak/kimi/content` does `leak-kimi`."""
        pattern = self.name.replace("-", "[-/]")
        return re.search(rf"(^|/){pattern}(/|$)", cassette.id) is not None

    def is_shown_by(self, cassette):
        return self.names(cassette) and cassette.source in self.urls


def read_report(section):
    words = re.search(r"\*\*Dialect:\*\* (.*)", section)[1]
    named = {dialect for word, dialect in DIALECT_WORDS.items() if word in words}
    return FieldReport(
        name=re.match(r"`(.+?)`", section)[1],
        dialects=frozenset(DIALECTS if words.startswith("Any") else named),
        urls=frozenset(re.findall(r"<(https://[^>]+)>", section)),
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
def cassettes(reports):
    """The cassettes that show each report: named after it, and linking one of its sources."""
    catalogue = load_catalogue()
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
