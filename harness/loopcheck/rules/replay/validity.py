"""The server of the case's profile would take each request."""

from collections.abc import Iterator

from msgspec.structs import replace

from loopcheck.cassette.setup import Setup
from loopcheck.data.conversation import Request
from loopcheck.data.findings import Finding
from loopcheck.data.transcript import ProviderSide
from loopcheck.rules.played import Account
from loopcheck.rules.requests import check_request


def request_findings(
    setup: Setup, provider: ProviderSide, request: Request, turn: int
) -> list[Finding]:
    """What the case's profile finds wrong with the request of this turn."""
    issued = []
    if setup.profile.checks_reasoning:
        issued = [earlier[-1].reply for earlier in provider.turns[:turn]]
    findings = check_request(request, setup.profile, issued)
    if findings and not setup.cassette.policy.id_mapping:
        # What was already wrong with the history or the tools is not the loop's doing.
        given = Request("", tuple(setup.start), tools=tuple(setup.specs.values()))
        inherited = {_fault(found) for found in check_request(given, setup.profile)}
        findings = [found for found in findings if _fault(found) not in inherited]
    return findings


def check_validity(account: Account) -> Iterator[Finding]:
    reported: set[tuple[str, str]] = set()
    for number, turn in enumerate(account.turns):
        findings = request_findings(
            account.setup, account.transcript.provider, turn.last.request, number
        )
        for finding in findings:
            if (finding.rule, finding.severity) not in reported:
                yield replace(finding, exchange=turn.position)
        reported.update((finding.rule, finding.severity) for finding in findings)


def _fault(finding: Finding) -> tuple[str, str]:
    """A finding without its place, which a system prompt would shift."""
    return finding.rule, finding.message.partition(": ")[2]
