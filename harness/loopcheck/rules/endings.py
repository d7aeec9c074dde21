"""The loop ends, in time, for a good reason, and with nothing left open."""

from collections.abc import Iterator

from loopcheck.data.display import clip, count
from loopcheck.data.findings import Finding
from loopcheck.rules.account import Account
from loopcheck.transcript import MOST_RETRIES


def check_ending(account: Account) -> Iterator[Finding]:
    end, last = account.end, account.turns[-1].position if account.turns else None
    if end.kind == "hung":
        timeout = account.transcript.timeout
        message = f"the loop was still running after its timeout of {timeout:g} s and the grace"
        yield Finding("bounds.timeout", "error", message, exchange=last)
    elif end.kind == "died":
        yield Finding("ending.died", "error", end.text, exchange=last)
    elif end.kind == "raised" and account.exact and not _may_raise(account):
        message = "the loop raised, although nothing in this case calls for it"
        yield Finding("ending.raised", "error", message, "an answer", clip(end.text, 400), last)


def check_swallowed(account: Account) -> Iterator[Finding]:
    if not account.succeeded:
        return
    for turn in account.turns:
        exchange = turn.last
        if exchange.intent.fails and not (turn.noted or turn.spare_results):
            what = "the provider reported a failure"
            if exchange.status >= 400:
                what = f"the provider answered {exchange.status}"
            elif exchange.attempt.endless:
                what = "the stream never finished"
            yield Finding(
                "ending.failure-hidden",
                "error",
                f"{what}, and the loop ended in success without saying so",
                exchange=turn.position,
            )


def check_results_sent(account: Account) -> Iterator[Finding]:
    if account.succeeded and account.turns and not account.out_of_turns:
        turn = account.turns[-1]
        if turn.ran and not turn.last.intent.fails:
            message = "tools ran, and the loop returned without sending their results to the model"
            yield Finding("ending.results-unsent", "error", message, exchange=turn.position)


def check_bounds(account: Account) -> Iterator[Finding]:
    most = account.scenario.max_turns
    if len(account.turns) > most:
        yield Finding(
            "bounds.max-turns",
            "error",
            "the loop went on past `max_turns`",
            f"at most {count(most, 'turn')}",
            f"{len(account.turns)}, at which the harness stopped it",
        )
    for turn in account.turns:
        if turn.last.retry >= MOST_RETRIES:
            message = f"the loop sent one request {MOST_RETRIES} times over, and was stopped"
            yield Finding("bounds.retries", "error", message, exchange=turn.position)
    for position in account.transcript.left_open:
        message = "the loop ended and left this response open"
        yield Finding("bounds.left-open", "error", message, exchange=position)


def _may_raise(account: Account) -> bool:
    if account.cassette.expect.may_raise or account.transcript.stop is not None:
        return True
    if not account.turns:
        return False
    turn = account.turns[-1]
    intent = turn.last.intent
    if intent.fails or intent.token_limit or intent.paused:
        return True
    if account.out_of_turns and intent.calls:
        return True
    # `spec` is also the tier of a script that names none, however broken its stream is.
    return account.cassette.tier == "spec" and (
        intent.partial
        or (intent.stopped and bool(intent.calls))
        or any(run.failed for _, run in turn.ran)
        or any(call.run == "never" for call in turn.unrun)
    )
