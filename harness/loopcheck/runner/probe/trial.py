"""One try at a scenario: what was asked, the faults that showed, and what left it in doubt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from loopcheck.data.conversation import Request
from loopcheck.data.errors import NotApplicableError
from loopcheck.data.exchange import Exchange
from loopcheck.data.findings import Finding
from loopcheck.rules.provider import excuse, judge
from loopcheck.rules.requests import check_request
from loopcheck.runner.probe.client import Client


class Trial:
    def __init__(self, client: Client) -> None:
        self.exchanges: list[Exchange] = []
        self.findings: list[Finding] = []
        self.doubts: list[str] = []
        self._client = client
        self._batches: list[Sequence[Request]] = []  # for each exchange, all that was sent with it

    def ask(self, request: Request, refusal: str | None = "provider.rejected") -> Exchange:
        """Send `request` and judge the exchange. With no `refusal` rule, it may be turned down."""
        return self.ask_together([request], refusal)[0]

    def ask_together(
        self, requests: Sequence[Request], refusal: str | None = "provider.rejected"
    ) -> list[Exchange]:
        most = self._client.budget.caps.reply_tokens
        batch = [replace(each, max_tokens=min(each.max_tokens or most, most)) for each in requests]
        for request in batch:
            self._check(request, must_be_valid=refusal == "provider.rejected")
        exchanges = self._client.send(batch)
        for exchange in exchanges:
            self.exchanges.append(exchange)
            self._batches.append(batch)
            if reason := excuse(exchange):
                self.doubts.append(reason)
                continue
            for finding in judge(exchange, refusal):
                self.add(finding, exchange)
        return exchanges

    def add(self, finding: Finding, exchange: Exchange) -> None:
        position = next(n for n, each in enumerate(self.exchanges) if each is exchange)
        self.findings.append(structs.replace(finding, exchange=position))

    def expect(self, condition: object, otherwise: str) -> bool:
        """Note a doubt where the model did not do what the scenario needs."""
        if not condition:
            self.doubts.append(otherwise)
        return bool(condition)

    @property
    def rules(self) -> set[str]:
        return {finding.rule for finding in self.findings}

    @property
    def errors(self) -> set[str]:
        return {finding.rule for finding in self.findings if finding.severity == "error"}

    def requests_behind(self, finding: Finding) -> Sequence[Request]:
        return self._batches[finding.exchange or 0]

    def _check(self, request: Request, *, must_be_valid: bool) -> None:
        target = self._client.target
        if not target.expresses(request):
            raise NotApplicableError(f"{target.dialect.name} has no switch for parallel calls")
        for finding in check_request(request, target.profile) if must_be_valid else ():
            if finding.severity == "error" and finding.rule == "replay.tool-options":
                raise NotApplicableError(f"{target.profile.name} does not take this request")


@dataclass(frozen=True)
class Scenario:
    id: str
    title: str
    play: Callable[[Trial], object]
