"""The right tools ran, once each, on the right arguments."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from loopcheck.data.conduct import Execution
from loopcheck.data.conversation import Call
from loopcheck.data.findings import Finding
from loopcheck.rules.played import Account, Key, Round, call_text


def check_surplus(account: Account) -> Iterator[Finding]:
    for run in account.premature:
        yield _unrequested(run, None)
    done: set[Key] = set()
    for turn in account.turns:
        done.update(key for call, _ in turn.ran for key in account.readings(call))
        if not turn.surplus:
            continue
        meant = {call.name: call for each in turn.exchanges for call in each.meant.calls}
        unrun: defaultdict[str, list[Call]] = defaultdict(list)
        for call in reversed(turn.unrun):
            unrun[call.name].append(call)
        for run in turn.surplus:
            if account.key(run.name, run.arguments) in done:
                yield Finding(
                    "execution.repeated",
                    "error",
                    f"{call_text(run.name, run.arguments)} ran more often than the model asked",
                    exchange=run.exchange,
                )
            elif run.name in meant:
                calls = unrun[run.name] or [meant[run.name]]
                yield _wrong_arguments(calls.pop(), run)
            else:
                yield _unrequested(run, run.exchange)


def check_late(account: Account) -> Iterator[Finding]:
    for run in account.transcript.conduct.late:
        yield Finding(
            "execution.late",
            "error",
            f"{run.name} ran after the loop had ended, when its caller took the run to be over",
            "no execution",
            call_text(run.name, run.arguments),
        )


def check_forbidden(account: Account) -> Iterator[Finding]:
    for turn in account.turns:
        for call, run in turn.ran:
            if call.run == "never" and call.name not in account.cassette.policy.approval:
                yield Finding(
                    "execution.forbidden",
                    "error",
                    f"{run.name} ran, although this call must not",
                    "no execution",
                    call_text(run.name, run.arguments),
                    run.exchange,
                )


def check_approval(account: Account) -> Iterator[Finding]:
    transcript = account.transcript
    approvals = transcript.conduct.approvals[::-1]
    allowed: Counter[Key] = Counter()
    for position, run in enumerate(transcript.executions):
        while approvals and approvals[-1].executions <= position:
            approval = approvals.pop()
            allowed[account.key(approval.name, approval.arguments)] += approval.answer == "allow"
        if run.name in account.cassette.policy.approval:
            key = account.key(run.name, run.arguments)
            if not allowed[key]:
                message = f"{call_text(run.name, run.arguments)} ran without the user's approval"
                yield Finding("execution.unapproved", "error", message, exchange=run.exchange)
            allowed[key] = max(0, allowed[key] - 1)


def check_lost(account: Account) -> Iterator[Finding]:
    """A call that did not run is lost, unless the tier lets a loop decline it and it said so."""
    raised_soundly = account.end.kind == "raised" and account.cassette.expect.may_raise
    if not (account.succeeded or (raised_soundly and account.transcript.conduct.stop is None)):
        return
    for turn in account.turns:
        owed = _owed(turn)
        lost = [call for call in owed if call.run == "must" and account.exact]
        # In a hostile stream even the number of calls is in doubt, so one result speaks for all.
        told_of_all = turn.noted or (turn.spare_results and account.cassette.tier == "hostile")
        if not lost and account.succeeded and not told_of_all:
            if turn is account.turns[-1] and account.out_of_turns:
                owed = [call for call in owed if call.run == "must"]
            lost = owed[turn.spare_results :]
        yield from (_lost(account, turn, call, len(owed)) for call in lost)


def _lost(account: Account, turn: Round, call: Call, owed: int) -> Finding:
    message, actual = f"{call.name} did not run", "no execution"
    if account.succeeded and not turn.noted and turn.spare_results < owed:
        if turn.spare_results:
            message += (
                f", and of the {owed} calls that did not, only {turn.spare_results} got a result"
            )
        else:
            message, actual = (
                f"{message}, and the loop neither raised nor told the model",
                "silence",
            )
    wanted = "an error, or a word to the model"
    if call.run == "must":
        wanted = call_text(call.name, call.arguments)
    return Finding("execution.lost", "error", message, wanted, actual, turn.position)


def _owed(turn: Round) -> list[Call]:
    """The calls that did not run, except those that ran on wrong arguments and are reported so."""
    botched = Counter(run.name for run in turn.surplus)
    owed = []
    for call in turn.unrun:
        if botched[call.name]:
            botched[call.name] -= 1
        elif call.run != "may":
            owed.append(call)
    return owed


def _wrong_arguments(call: Call, run: Execution) -> Finding:
    meant = call_text(call.name, call.arguments)
    return Finding(
        "execution.wrong-arguments",
        "error",
        f"{run.name} ran on arguments that the model did not mean",
        f"no execution; the whole call was {meant}" if call.run == "never" else meant,
        call_text(run.name, run.arguments),
        run.exchange,
    )


def _unrequested(run: Execution, exchange: int | None) -> Finding:
    return Finding(
        "execution.unrequested",
        "error",
        f"{run.name} ran, and the model had not asked for it",
        "no execution",
        call_text(run.name, run.arguments),
        exchange,
    )
