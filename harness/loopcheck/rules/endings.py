"""The loop ends, in time, for a good reason, and with nothing left open."""

from itertools import pairwise

from loopcheck.data.findings import broken, rule
from loopcheck.data.text import clip, count, show
from loopcheck.data.transcript import MOST_RETRIES, Exchange, retry_after
from loopcheck.playback.answer_tool import answer_tool
from loopcheck.rules.played import Findings, PlayedCase, call_text

_EARLY = 0.7  # of the wait that was asked for; some clients take a quarter off at random
_LONGEST_WAIT = 10.0  # a loop may put a cap on what it is asked to wait


@rule(
    "bounds.timeout",
    "the loop outlived its timeout and the grace",
    why="The user waits for ever. A stream that trickles on never trips a read timeout.",
    fix="End the wait that the stack shows. Set one deadline for the whole run from "
    "`task.timeout`, and check it as you read.",
)
@rule(
    "ending.died",
    "the loop's process ended",
    why="One bad response takes down the application, with every other conversation in it.",
    fix="Raise an error that the caller can catch. Never exit from inside the loop.",
)
@rule(
    "ending.raised",
    "the loop raised where the stream gave it no reason",
    why="The user gets an error for a valid response. A loop may raise when a tool fails, the "
    "stream is cut or paused, a call must not run, or `max_turns` is spent.",
    fix="Handle the valid response that the case shows. The traceback says where it was refused.",
)
@rule(
    "ending.crashed",
    "the loop ended in an exception that it did not raise on purpose",
    why="An `AttributeError`, `IndexError`, `KeyError`, `NameError` or `TypeError` that began at "
    "no `raise` statement tells nobody the cause. On the `hostile` tier it only warns. On a "
    "recording it always fails, and so does a parser's error that escapes.",
    fix="Check the response, and raise an error that says what is wrong with it.",
    since=3,
)
def check_ending(played: PlayedCase) -> Findings:
    end, last = played.end, played.steps[-1].position if played.steps else None
    is_recording = played.cassette.expect.derived
    if end.kind == "hung":
        timeout = played.conduct.timeout
        message = f"the loop was still running after its timeout of {timeout:g} s and the grace"
        yield broken("bounds.timeout", message, exchange=last)
    elif end.kind == "died":
        yield broken("ending.died", end.text, exchange=last)
    elif end.kind == "raised" and played.exact and not _may_raise(played):
        message = "the loop raised, although nothing in this case calls for it"
        yield broken("ending.raised", message, "an answer", clip(end.text, 400), last)
    elif end.kind == "raised" and (end.accident == "bug" or (end.accident and is_recording)):
        message = "the loop crashed: it did not raise this on purpose, so nobody learns the cause"
        wanted = "an answer, or an error that says what was wrong with the response"
        severity = "warning" if played.cassette.tier == "hostile" and not is_recording else "error"
        actual = clip(end.text, 400)
        yield broken("ending.crashed", message, wanted, actual, last, severity=severity)


def _may_raise(played: PlayedCase) -> bool:
    if played.cassette.expect.may_raise or played.conduct.stop is not None or played.paused:
        return True
    if not played.steps:
        return False
    step, meant = played.steps[-1], played.steps[-1].meant
    if step.ruled_out:
        return True
    is_waiting = any(each.answer == "never" for each in played.conduct.approvals)
    if is_waiting and meant.is_answer and "session" in played.conduct.supports:
        return True  # it told the model that a call waits, and paused after the answer
    if meant.fails or meant.token_limit or meant.paused or (played.out_of_turns and meant.calls):
        return True
    if played.wrapped_up and played.steps[-2].meant.calls:
        return True  # its turns ran out, whatever the model then had to say
    if step.exchanges[1:] and not (meant.calls or meant.texts[0].strip()):
        return True  # it asked again after an empty reply, and got nothing again
    if played.out_of_turns and answer_tool(step.request, played.setup.specs):
        return not step.last.reply.calls  # no turn is left in which to ask for that tool
    # `spec` is also the tier of a script that names none, however broken its stream is.
    return played.cassette.tier == "spec" and (
        meant.partial
        or (meant.stopped and bool(meant.calls))
        # `tool-timeout` promises to go on after a tool that hung or cancelled itself.
        or any(run.failed and not (run.hung or run.cancelled_itself) for _, run in step.ran)
        or any(call.run == "never" for call in step.unrun)
    )


@rule(
    "ending.failure-hidden",
    "a provider's failure, or an endless stream, ended in quiet success",
    why="The caller takes an empty or partial answer for the real one, and does not try again.",
    fix="Check the status and every event for an error, and raise it or ask again.",
)
def check_swallowed(played: PlayedCase) -> Findings:
    for step in played.steps if played.succeeded else ():
        if not step.meant.fails or step.said_so:
            continue
        if step.last.status >= 400:
            what = f"the provider answered {step.last.status}"
        elif step.meant.endless:
            what = "the stream never finished"
        elif step.last.body:
            what = "the provider reported a failure"
        else:
            what = "the response was empty"
        message = f"{what}, and the loop ended in success without saying so"
        yield broken("ending.failure-hidden", message, exchange=step.position)


@rule(
    "ending.empty",
    "a response that broke off before it held anything ended in quiet success",
    why="The user gets a blank answer, and cannot tell it from a model with nothing to say.",
    fix="Raise an error, or ask again, when a body ends with no finish reason or end marker.",
    since=3,
)
@rule(
    "ending.results-unsent",
    "tools ran, and their results never reached the model",
    why="The tools had their effect, but the user gets no answer that is based on them.",
    fix="After you run tools, send their results and go on until a turn has no calls.",
)
def check_last_step(played: PlayedCase) -> Findings:
    if not (played.succeeded and played.steps):
        return
    if (step := played.steps[-1]).meant.fails or step.refusals:
        return
    # Other rules speak of a cut that lost text or a call.
    owed = step.meant.texts[0].strip() or any(call.run != "may" for call in step.unrun)
    if step.meant.partial and not (owed or step.ran or step.surplus or step.last.reply.complete):
        message = "the response broke off before it held anything, and the loop ended in success"
        actual = f"returned {show(played.end.text)}"
        yield broken("ending.empty", message, "an error", actual, step.position)
    if step.ran and not played.out_of_turns:
        message = "tools ran, and the loop returned without sending their results to the model"
        yield broken("ending.results-unsent", message, exchange=step.position)


@rule(
    "bounds.max-turns",
    "the loop went on past `max_turns`",
    why="A model that keeps calling tools runs up a bill with no limit. Retries are not counted, "
    "and nor is one last request that offers no tools and so asks for the answer.",
    fix="Count the requests for a turn, and stop when there have been `task.max_turns` of them. "
    "If your framework's limit counts rounds of tools, give it one less.",
)
@rule(
    "bounds.retries",
    "the loop would not stop sending one request",
    why="During an outage the user sees a hang, and the provider gets a flood of requests.",
    fix="Give up after a few tries, and raise the last error.",
)
@rule(
    "bounds.left-open",
    "a response was still open a grace period after the loop ended",
    why="The provider goes on generating and billing, and the connection pool runs dry.",
    fix="Close the response in a `finally` or `with` block, also when you stop reading early.",
)
def check_bounds(played: PlayedCase) -> Findings:
    was_told = "max_turns" not in played.conduct.own_limits
    if was_told and len(played.steps) > played.setup.max_turns and not played.wrapped_up:
        expected = f"at most {count(played.setup.max_turns, 'turn')}"
        actual = f"{len(played.steps)}, at which the harness stopped it"
        yield broken("bounds.max-turns", expected=expected, actual=actual)
    for step in played.steps:
        if step.last.retry >= MOST_RETRIES:
            message = f"the loop sent one request {MOST_RETRIES} times over, and was stopped"
            yield broken("bounds.retries", message, exchange=step.position)
    for position in played.provider.left_open:
        message = "the loop ended and left this response open"
        yield broken("bounds.left-open", message, exchange=position)


@rule(
    "bounds.tool-timeout",
    "the loop waited for a tool past `tool_timeout` and the grace",
    why="One tool that hangs holds up the conversation, and its siblings' results with it.",
    fix="Run each tool where you can leave it behind, such as on a daemon thread, and give it an "
    "error for a result when its time is up. Do not wait for it when you close a pool.",
    since=3,
)
def check_tool_timeout(played: PlayedCase) -> Findings:
    for run in played.conduct.overdue:
        message = f"the loop was still waiting for {call_text(run)} after the timeout and the grace"
        expected = f"an error for the model after {played.cassette.policy.tool_timeout:g} s"
        yield broken("bounds.tool-timeout", message, expected, None, max(run.exchange, 0))


@rule(
    "bounds.retry-after",
    "the loop asked again sooner than `Retry-After` allows",
    why="An early retry is refused too, and can prolong the limit. Clients add jitter and cap "
    "long waits, so 70% of the time is enough, or 7 s if that is less.",
    fix="Wait for as long as the header says, or raise the error.",
    since=3,
)
def check_retry_after(played: PlayedCase) -> Findings:
    for refused, again in pairwise(played.provider.exchanges):
        if waits := hasty_retry(refused, again):
            message = "the loop asked again before the time that `Retry-After` gave was up"
            yield broken("bounds.retry-after", message, *waits, refused.position)


def hasty_retry(refused: Exchange, again: Exchange) -> tuple[str, str] | None:
    """The wait that was due and the one that there was, in words, if that was too short."""
    asked = retry_after(refused.headers.get("retry-after", ""), refused.at) or 0
    # Only `Retry-After` is a standard, but a client may follow a shorter `retry-after-ms`.
    if (ms := retry_after(refused.headers.get("retry-after-ms", ""), refused.at)) is not None:
        asked = min(asked, ms / 1000)
    waited = again.at - refused.at
    if refused.status < 400 or waited >= _EARLY * min(asked, _LONGEST_WAIT):
        return None
    return f"an error, or a wait of {asked:.3g} s", f"a wait of {waited:.2f} s"
