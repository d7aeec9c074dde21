"""An optional feature does what it promises."""

from collections.abc import Iterator

from loopcheck.data.display import count
from loopcheck.data.findings import Finding
from loopcheck.rules.offer import usable_tools
from loopcheck.rules.played import Account


def check_requests(account: Account) -> Iterator[Finding]:
    expect, made = account.cassette.expect, len(account.turns)
    if expect.max_requests is not None and made > expect.max_requests:
        wanted = f"at most {count(expect.max_requests, 'request')}"
        yield Finding("policy.requests", "error", "the loop asked too often", wanted, str(made))
    elif made < expect.min_requests and account.succeeded:
        wanted = f"at least {count(expect.min_requests, 'request')}"
        yield Finding("policy.requests", "error", "the loop stopped too soon", wanted, str(made))


def check_tools_on_offer(account: Account) -> Iterator[Finding]:
    expect = account.cassette.expect
    for number, turn in enumerate(account.turns, 1):
        if number not in expect.withdrawn and number not in expect.offered:
            continue
        usable = usable_tools(turn.last.request)
        faults = [f"still offers {n}" for n in expect.withdrawn.get(number, ()) if n in usable]
        faults += [
            f"no longer offers {n}" for n in expect.offered.get(number, ()) if n not in usable
        ]
        for fault in faults:
            yield Finding("policy.tools", "error", f"request {number} {fault}")


def check_approvals(account: Account) -> Iterator[Finding]:
    wanted, asked = account.cassette.expect.approvals, len(account.transcript.conduct.approvals)
    if wanted is not None and asked != wanted:
        message = f"the user was asked too {'often' if asked > wanted else 'seldom'}"
        yield Finding("policy.approvals", "error", message, count(wanted, "time"), str(asked))


def check_cancel(account: Account) -> Iterator[Finding]:
    transcript = account.transcript
    if (stop := transcript.conduct.stop) is None:
        return
    deeds = []
    if requests := len(transcript.provider.exchanges) - stop.exchanges:
        deeds.append(f"made {count(requests, 'request')}")
    if executions := len(transcript.executions) - stop.executions:
        deeds.append(f"ran {count(executions, 'tool')}")
    if account.cassette.user.cancel == "before-start" and transcript.conduct.events:
        deeds.append(f"yielded {count(len(transcript.conduct.events), 'event')}")
    if deeds:
        message = f"after the user stopped it, the loop {' and '.join(deeds)}"
        yield Finding("policy.cancel-ignored", "error", message)
