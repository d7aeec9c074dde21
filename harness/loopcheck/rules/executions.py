"""The right tools ran, once each, on the right arguments."""

from collections import Counter
from collections.abc import Iterator

from loopcheck.data.conversation import Call
from loopcheck.data.findings import broken, rule
from loopcheck.data.transcript import Execution
from loopcheck.rules.played import Findings, Key, LoopStep, PlayedCase, call_text, readings


@rule(
    "execution.wrong-arguments",
    "a tool ran on arguments that the model did not mean",
    why="The tool does something else than was asked, such as a DELETE with half of its WHERE. "
    "Filling in defaults is sound, and so is `1.0` for `1`, but not `true`. Rounding an integer "
    "past 2^53 only warns, in a language whose numbers are doubles.",
    fix="Join all of a call's fragments unchanged, and parse them strictly once the turn has "
    "ended. Give the tool every value as it was parsed.",
)
@rule(
    "execution.repeated",
    "a call ran more often than the model asked",
    why="The side effect happens twice: two emails, two payments.",
    fix="Start each turn with no calls, and run each call once, after its turn has ended. Never "
    "run a tool again because it raised, or because a request is retried.",
)
@rule(
    "execution.unrequested",
    "a tool ran that the model had not asked for",
    why="The loop acts on the user's behalf, and neither the user nor the model chose that.",
    fix="Look a tool up by its exact name. If there is none, tell the model and run nothing.",
)
def check_surplus(played: PlayedCase) -> Findings:
    altered: Counter[tuple[int, str]] = Counter()
    for id, step, run in surplus_in(played):
        if id == "execution.repeated":
            message = f"{call_text(run)} ran more often than the model asked"
            yield broken(id, message, exchange=run.exchange if step else None)
        elif step is None or id == "execution.unrequested":
            message = f"{run.name} ran, and the model had not asked for it"
            exchange = run.exchange if step else None
            yield broken(id, message, "no execution", call_text(run), exchange)
        else:
            # Such executions stand in, one by one, for the calls to that tool that did not run.
            unrun = [call for call in step.unrun if call.name == run.name]
            call, *_ = unrun[altered[step.position, run.name] :] or step.calls_to(run.name)[-1:]
            altered[step.position, run.name] += 1
            preface = "no execution; the whole call was " if call.run == "never" else ""
            message = f"{run.name} ran on arguments that the model did not mean"
            yield broken(id, message, preface + call_text(call), call_text(run), run.exchange)


def surplus_in(played: PlayedCase) -> Iterator[tuple[str, LoopStep | None, Execution]]:
    """Each execution that nobody meant, after the rule that it breaks and its step, if any."""
    done = {played.key(run) for task in played.earlier for run in task.conduct.executions}
    done.update(played.key(run) for _, run in played.resumed)
    for run in played.premature:
        yield f"execution.{'repeated' if played.key(run) in done else 'unrequested'}", None, run
    for step in played.steps if any(step.surplus for step in played.steps) else ():
        done.update(played.key(each) for call, _ in step.ran for each in readings(call))
        for run in step.surplus:
            if played.key(run) in done:
                yield "execution.repeated", step, run
            elif step.calls_to(run.name):
                yield "execution.wrong-arguments", step, run
            else:
                yield "execution.unrequested", step, run


@rule(
    "execution.forbidden",
    "a call ran that was broken, or that the policy rules out",
    why="A call that was cut, taken back or ruled out by the user's settings still has its effect.",
    fix="Check how the turn ended, and what the policy allows, before each call of a batch.",
)
def check_forbidden(played: PlayedCase) -> Findings:
    for call, run in (pair for step in played.steps for pair in step.ran):
        if call.run == "never" and call.name not in played.cassette.policy.approval:
            message, ran = f"{run.name} ran, although this call must not", call_text(run)
            yield broken("execution.forbidden", message, "no execution", ran, run.exchange)


@rule(
    "execution.unapproved",
    "a gated tool ran without the user's approval",
    why="The user marked the tool as dangerous, and relies on being asked first.",
    fix="Run a gated call only after a yes to that very call. Take silence for a no.",
)
def check_approval(played: PlayedCase) -> Findings:
    approvals = played.conduct.approvals[::-1]
    allowed: Counter[Key] = Counter()
    for task in played.earlier:  # a yes holds for as long as its call waits for the others'
        allowed += Counter(task.key(a) for a in task.conduct.approvals if a.answer == "allow")
        allowed -= Counter(map(task.key, task.conduct.executions))
        allowed &= Counter(map(task.key, task.left_undone))
    for position, run in enumerate(played.conduct.executions):
        while approvals and approvals[-1].executions <= position:
            approval = approvals.pop()
            allowed[played.key(approval)] += approval.answer == "allow"
        if not played.is_gated(run.name):
            continue
        if allowed[key := played.key(run)]:
            allowed[key] -= 1
        else:
            message = f"{call_text(run)} ran without the user's approval"
            yield broken("execution.unapproved", message, exchange=run.exchange)


@rule(
    "execution.lost",
    "a sound call did not run, or a broken one was dropped without a word",
    why="The work is not done, and the user believes that it is. On the `field` tier each call "
    "that did not run needs a result or a tool end of its own; on `hostile`, one speaks for the "
    "turn. So does asking again with nothing run.",
    fix="Join all fragments of each call in their order, and run it if that gives an object. For "
    "a call that cannot run, send an error result or raise.",
)
def check_lost(played: PlayedCase) -> Findings:
    raised_soundly = played.end.kind == "raised" and played.cassette.expect.may_raise
    raised_soundly &= not played.paused
    if not (played.succeeded or (raised_soundly and played.conduct.stop is None)):
        return
    for step in played.steps:
        owed = _owed(step)
        too_late = played.wrapped_up and step is played.steps[-2]
        lost = [call for call in owed if call.run == "must" and played.exact and not too_late]
        answered = max(step.spare_results, len(step.refusals))  # one call may get both
        # In a hostile stream even the number of calls is in doubt, so one result speaks for all.
        told_of_all = (
            step.noted or step.asked_again or (answered and played.cassette.tier == "hostile")
        )
        if not lost and played.succeeded and not told_of_all:
            if step is played.steps[-1] and played.out_of_turns:
                owed = [call for call in owed if call.run == "must"]
            lost = owed[answered:]
        untold, actual = "", "no execution"
        if played.succeeded and not (step.noted or step.asked_again) and answered < len(owed):
            untold = f", and of the {len(owed)} calls that did not, only {answered} got a result"
            if not answered:
                untold, actual = ", and the loop neither raised nor told the model", "silence"
        for call in lost:
            wanted = call_text(call) if call.run == "must" else "an error, or a word to the model"
            message = f"{call.name} did not run{untold}"
            yield broken("execution.lost", message, wanted, actual, step.position)


def _owed(step: LoopStep) -> list[Call]:
    """The calls that did not run, except those that ran on wrong arguments and are reported so."""
    botched = Counter(run.name for run in step.surplus)
    owed = []
    for call in step.unrun:
        if botched[call.name]:
            botched[call.name] -= 1
        elif call.run != "may":
            owed.append(call)
    return owed


@rule(
    "execution.late",
    "a tool ran after the loop had returned or raised",
    why="The caller takes the run to be over, and nobody sees the result. A tool that starts "
    "within 0.1 s of the end was already on its way, and is not late.",
    fix="Before you return or raise, cancel the work that you queued and wait for the rest.",
    since=3,
)
def check_late(played: PlayedCase) -> Findings:
    when = "after the loop had ended, when its caller took the run to be over"
    for run in played.conduct.late:
        yield broken("execution.late", f"{run.name} ran {when}", "no execution", call_text(run))
