"""Turns the tries at a scenario into its result, and each fault into a cassette."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from loopcheck.cassette.save import save_cassette
from loopcheck.data.display import printable
from loopcheck.data.exchange import Exchange
from loopcheck.data.findings import Finding
from loopcheck.data.names import Verdict
from loopcheck.data.results import CaseResult, Evidence, ShownExchange
from loopcheck.rules import RULES
from loopcheck.runner.evidence import shown_request, shown_response
from loopcheck.runner.probe.target import Target
from loopcheck.runner.probe.trial import Scenario, Trial
from loopcheck.traffic.derive import to_cassette
from loopcheck.traffic.redaction.redactor import Redactor


@dataclass(frozen=True)
class Reporter:
    target: Target
    redactor: Redactor  # the user's own patterns; credentials are gone by now
    out: Path | None

    def plain(self, id: str, title: str, verdict: Verdict, reason: str = "") -> CaseResult:
        """A result with no findings."""
        dialect, profile = self.target.dialect.name, self.target.profile.name
        return CaseResult(id, dialect, profile, "spec", verdict, (), self._text(reason), title)

    def result(self, scenario: Scenario, trials: Sequence[Trial]) -> CaseResult:
        """Each rule is shown by the first try that broke it, with how many tries did."""
        findings: list[Finding] = []
        shown: list[ShownExchange] = []
        saved, commands = [], []
        for trial, news in _first_showings(trials):
            traffic = [self.redactor.apply(exchange) for exchange in trial.exchanges]
            counted = [self._counted(finding, trials) for finding in news]
            commands.append(self.target.curl(trial.requests_behind(news[0]), self._text))
            if self.out:
                saved.append(self._save(self.out, scenario, traffic, counted, commands[-1]))
            findings += (replace(f, exchange=len(shown) + (f.exchange or 0)) for f in counted)
            shown += map(_shown, traffic)
        if any(trial.errors for trial in trials):
            result = self.plain(scenario.id, scenario.title, "fail")
        elif all(trial.doubts for trial in trials):
            result = self.plain(scenario.id, scenario.title, "inconclusive", trials[0].doubts[0])
        else:
            result = self.plain(scenario.id, scenario.title, "pass")
        return replace(
            result,
            findings=tuple(findings),
            source=printable("\n".join(map(str, saved))),
            repeat="\n".join(dict.fromkeys(commands)),
            evidence=Evidence(tuple(shown)),
        )

    def _counted(self, finding: Finding, trials: Sequence[Trial]) -> Finding:
        times = sum(finding.rule in trial.rules for trial in trials)
        tries = f"in {times} of {len(trials)} tries" if len(trials) > 1 else "tried once"
        message = f"{self._text(finding.message)} ({tries})"
        return replace(finding, message=message, detail=self._text(finding.detail))

    def _save(
        self,
        out: Path,
        scenario: Scenario,
        traffic: list[Exchange],
        findings: list[Finding],
        command: str,
    ) -> Path:
        # Named after its content, so that it never replaces the evidence of an earlier probe.
        digest = hashlib.sha256()
        for exchange in traffic:
            digest.update(f"{exchange.url} {exchange.status} {exchange.ending}".encode())
            digest.update((exchange.request_body or b"") + exchange.body)
        words = self.target.dialect.name, scenario.id.replace("/", "-"), digest.hexdigest()[:8]
        name = "-".join(words)
        cassette = to_cassette(traffic, id=f"probe/{name}", source=self._text(str(self.target)))
        faults = [f"{finding.rule}: {finding.message}" for finding in findings]
        why = "\n".join([*faults, "To ask the provider again:", command])
        path = out / f"{name}.yaml"
        save_cassette(replace(cassette, title=scenario.title, why=why), path)
        return path

    def _text(self, text: str) -> str:
        return printable(self.redactor.text(self.target.redactor.text(text)))


def _first_showings(trials: Sequence[Trial]) -> Iterator[tuple[Trial, list[Finding]]]:
    """The tries that broke a rule for the first time, with those findings, errors first."""
    known: set[str] = set()
    for trial in trials:
        news: dict[str, Finding] = {}
        for finding in sorted(trial.findings, key=lambda each: each.severity != "error"):
            if finding.rule not in known:
                news.setdefault(gist(finding), finding)
        known |= trial.rules
        if news:
            yield trial, list(news.values())


def gist(finding: Finding) -> str:
    """`finding` without its counts, so that the same fault reads the same wherever it shows."""
    return ": ".join(filter(None, (finding.rule, RULES[finding.rule].summary, finding.detail)))


def _shown(exchange: Exchange) -> ShownExchange:
    request = shown_request(exchange.request_body or b"")
    return ShownExchange(request, exchange.status, shown_response(exchange.body))
