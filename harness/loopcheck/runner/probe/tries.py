"""One try at a scenario: what was asked, what was found, and what left it in doubt."""

from dataclasses import replace

from msgspec import structs

from loopcheck.data.conversation import Request
from loopcheck.data.errors import NotApplicableError
from loopcheck.data.findings import Finding
from loopcheck.data.transcript import Exchange
from loopcheck.rules.provider import excuse, judge
from loopcheck.rules.requests import check_request
from loopcheck.runner.probe.client import ProbeClient

_VALID = "provider.rejected"  # the rule against turning down a valid request


class ScenarioTry:
    def __init__(self, client: ProbeClient) -> None:
        self.exchanges: list[Exchange] = []
        self.batches: list[list[Request]] = []  # for each exchange, all that was sent with it
        self.findings: list[Finding] = []
        self.rules: set[str] = set()  # those of the findings
        self.errors: set[str] = set()  # those of the findings that are errors
        self.doubts: list[str] = []
        self._client = client

    def ask(self, *requests: Request, refusal: str | None = _VALID) -> Exchange:
        """Send `requests` at once, judge their exchanges, and give the last.

        `refusal` is the rule that turning a request down breaks, if there is one.
        """
        target, most = self._client.target, self._client.budget.reply_tokens
        batch = [replace(each, max_tokens=min(each.max_tokens or most, most)) for each in requests]
        for request in batch:
            if not target.expresses(request):
                raise NotApplicableError(f"{target.dialect.name} has no switch for parallel calls")
            for finding in check_request(request, target.profile) if refusal == _VALID else ():
                if finding.severity == "error" and finding.rule == "replay.tool-options":
                    raise NotApplicableError(f"{target.profile.name} does not take this request")
        for exchange in self._client.send(batch):
            exchange.position = len(self.exchanges)
            self.exchanges.append(exchange)
            self.batches.append(batch)
            if self.expect(not (reason := excuse(exchange)), reason):
                self.add(exchange, *judge(exchange, refusal))
        return exchange

    def add(self, exchange: Exchange, *findings: Finding) -> None:
        self.findings += (structs.replace(each, exchange=exchange.position) for each in findings)
        self.rules |= {each.rule for each in findings}
        self.errors |= {each.rule for each in findings if each.severity == "error"}

    def expect(self, condition: object, otherwise: str) -> bool:
        """Note a doubt where the model did not do what the scenario needs."""
        if not condition:
            self.doubts.append(otherwise)
        return bool(condition)
