"""The loop ends, in time, for a good reason, and with nothing left open."""

from collections.abc import Iterator
from itertools import pairwise

from loopcheck.data.display import clip, count, show
from loopcheck.data.findings import Finding
from loopcheck.data.names import Severity
from loopcheck.data.transcript import MOST_RETRIES
from loopcheck.data.waits import retry_after
from loopcheck.rules.played import Account

_EARLY = 0.7  # of the wait that was asked for; some clients take a quarter off at random
_LONGEST_WAIT = 10.0  # a loop may put a cap on what it is asked to wait


def check_ending(account: Account) -> Iterator[Finding]:
    end, last = account.end, account.turns[-1].position if account.turns else None
    if end.kind == "hung":
        timeout = account.transcript.conduct.timeout
        message = f"the loop was still running after its timeout of {timeout:g} s and the grace"
        yield Finding("bounds.timeout", "error", message, exchange=last)
    elif end.kind == "died":
        yield Finding("ending.died", "error", end.text, exchange=last)
    elif end.kind == "raised" and account.exact and not _may_raise(account):
        message = "the loop raised, although nothing in this case calls for it"
        yield Finding("ending.raised", "error", message, "an answer", clip(end.text, 400), last)
    elif end.kind == "raised" and (severity := _crash_severity(account)):
        message = "the loop crashed: it did not raise this on purpose, so nobody learns the cause"
        expected = "an answer, or an error that says what was wrong with the response"
        yield Finding("ending.crashed", severity, message, expected, clip(end.text, 400), last)


def check_swallowed(account: Account) -> Iterator[Finding]:
    if not account.succeeded:
        return
    for turn in account.turns:
        exchange = turn.last
        if exchange.meant.fails and not (turn.noted or turn.spare_results):
            what = "the provider reported a failure"
            if exchange.status >= 400:
                what = f"the provider answered {exchange.status}"
            elif exchange.meant.endless:
                what = "the stream never finished"
            elif not exchange.body:
                if turn is not account.turns[-1]:
                    continue  # the loop asked again
                what = "the response was empty"
            yield Finding(
                "ending.failure-hidden",
                "error",
                f"{what}, and the loop ended in success without saying so",
                exchange=turn.position,
            )


def check_empty(account: Account) -> Iterator[Finding]:
    """The other rules speak of a cut that lost text or a call. This one lost everything."""
    if not (account.succeeded and account.turns):
        return
    turn = account.turns[-1]
    meant = turn.last.meant
    owed = meant.texts[0].strip() or any(call.run != "may" for call in turn.unrun)
    if not meant.partial or meant.fails or owed or turn.ran or turn.surplus:
        return
    if not turn.last.reply.complete:
        message = "the response broke off before it held anything, and the loop ended in success"
        actual = f"returned {show(account.end.text)}"
        yield Finding("ending.empty", "error", message, "an error", actual, turn.position)


def check_results_sent(account: Account) -> Iterator[Finding]:
    if account.succeeded and account.turns and not account.out_of_turns:
        turn = account.turns[-1]
        if turn.ran and not turn.last.meant.fails:
            message = "tools ran, and the loop returned without sending their results to the model"
            yield Finding("ending.results-unsent", "error", message, exchange=turn.position)


def check_bounds(account: Account) -> Iterator[Finding]:
    most = account.setup.max_turns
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
    for position in account.transcript.provider.left_open:
        message = "the loop ended and left this response open"
        yield Finding("bounds.left-open", "error", message, exchange=position)


def check_retry_after(account: Account) -> Iterator[Finding]:
    for position, (refused, again) in enumerate(pairwise(account.transcript.provider.exchanges)):
        asked = _wait_asked(refused.headers, refused.at) if refused.status >= 400 else 0
        if again.at - refused.at < _EARLY * min(asked, _LONGEST_WAIT):
            message = "the loop asked again before the time that `Retry-After` gave was up"
            expected = f"an error, or a wait of {asked:.3g} s"
            actual = f"a wait of {again.at - refused.at:.2f} s"
            yield Finding("bounds.retry-after", "error", message, expected, actual, position)


def _wait_asked(headers: dict[str, str], now: float) -> float:
    """Only `Retry-After` is a standard, but a loop may follow a shorter `retry-after-ms`."""
    seconds = retry_after(headers.get("retry-after", ""), now) or 0
    milliseconds = retry_after(headers.get("retry-after-ms", ""), now)
    return seconds if milliseconds is None else min(seconds, milliseconds / 1000)


def _crash_severity(account: Account) -> Severity | None:
    """A recording is what the loop's own provider sent, so there every accident is an outage."""
    accident = account.end.accident
    if accident and account.cassette.expect.derived:
        return "error"
    if accident == "bug":
        return "warning" if account.cassette.tier == "hostile" else "error"
    return None


def _may_raise(account: Account) -> bool:
    if account.cassette.expect.may_raise or account.transcript.conduct.stop is not None:
        return True
    if not account.turns:
        return False
    turn = account.turns[-1]
    meant = turn.last.meant
    if meant.fails or meant.token_limit or meant.paused:
        return True
    if account.out_of_turns and meant.calls:
        return True
    # `spec` is also the tier of a script that names none, however broken its stream is.
    return account.cassette.tier == "spec" and (
        meant.partial
        or (meant.stopped and bool(meant.calls))
        or any(run.failed for _, run in turn.ran)
        or any(call.run == "never" for call in turn.unrun)
    )
