"""A loop that keeps a conversation sends all of it, once and in order, with each new message."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from loopcheck.data.conversation import Message, Request
from loopcheck.data.findings import Finding, broken, check, rule
from loopcheck.data.jsontext import dumps, parse_or_none
from loopcheck.data.names import Severity
from loopcheck.data.text import show
from loopcheck.data.transcript import Execution
from loopcheck.profiles import vendors_profile
from loopcheck.rules.failure_words import claims_success
from loopcheck.rules.look_alikes import is_lost
from loopcheck.rules.played import Findings, LoopStep, PlayedCase, call_text
from loopcheck.rules.requests import check_request, place_of
from loopcheck.rules.results import Ran, ran_in, untrue_results

_OWED_FIRST = ("error", "warning", None)
_MOST_LAYERS = 2
_EMPTY = ("content-null", "messages-filled", "empty-text-block")


class _Said(NamedTuple):
    what: str
    readings: tuple[str, ...]
    loss: Severity | None  # how bad it is to leave it out


@rule(
    "session.forgotten",
    "a request lacks an earlier message, call or result of its conversation",
    why="The model forgets what the user said and what its tools did, and does the work again. "
    "Leaving out a round whose results were never sent only warns, unless it waits for approval. "
    "So does leaving out a message that led to nothing.",
    fix="Store each message, and each result, as soon as you have it, and not only when the run "
    "ends well. Send them all with the next message, or the id of the response that holds them.",
    since=3,
)
@rule(
    "session.changed",
    "an earlier call or result came back changed",
    why="The model is told something else than what happened, such as that a tool which worked "
    "was interrupted, or that one which never ran is done.",
    fix="Store each result as its tool returns, and load calls and results exactly as they were. "
    "Give only the calls that have none a result which says that they were interrupted.",
    since=3,
)
@rule(
    "session.repeated",
    "a request holds a message, a call, a tool or the system prompt twice",
    why="The model takes the user to have asked twice, or the work to be done twice, and the "
    "history grows faster with every message.",
    fix="Store only what a run has added, and not also the history, the tools or the system "
    "prompt that it was given.",
    since=3,
)
@rule(
    "session.order",
    "a request holds the messages of its conversation out of order",
    why="The model answers an old message, or takes an answer for the reply to another question.",
    fix="Load messages in the order in which they were stored, and put the new one last.",
    since=3,
)
def check_session(played: PlayedCase) -> Findings:
    """Only the first request that has a finding is reported, since the later ones repeat it."""
    for step in played.steps if played.earlier else ():
        checks = _texts, _rounds, _surplus_calls, _surplus_offer, _encoded_again
        found = [finding for each in checks for finding in each(played, step)]
        yield from (replace(finding, exchange=step.position) for finding in found)
        if found:
            return


def _texts(played: PlayedCase, step: LoopStep) -> Findings:
    """Each text is struck out where it is found, so what is left over is there twice."""
    left = list(_turn_texts(played, step))
    # Of two equal texts, the one that is owed takes its place first.
    said, start = sorted(_said_in(played), key=lambda each: _OWED_FIRST.index(each.loss)), 0
    for what, readings, loss in said:
        places = [*range(start, len(left)), *range(start)]
        found = ((n, text) for n in places for text in readings if not is_lost(text, left[n]))
        if (place := next(found, None)) is None:
            if loss:
                message = f"the request lacks {what}"
                yield broken("session.forgotten", message, show(readings[0]), severity=loss)
            continue
        if place[0] < start and loss == "error":
            message = f"{what} stands before something that was said earlier"
            yield broken("session.order", message, actual=show(readings[0]))
        left[place[0]] = left[place[0]].replace(place[1].strip(), "", 1)
        start = max(start, place[0])
    for what, readings, _ in said:
        if readings[0].strip() in map(str.strip, left):
            yield broken("session.repeated", f"{what} is there twice", None, show(readings[0]))
            return


def _turn_texts(played: PlayedCase, step: LoopStep) -> Iterator[str]:
    """A reply may be stored as one message for each chunk, as google-genai's chat does."""
    # Once the history is trimmed, a summary in the system prompt may quote what was put back.
    is_whole = not step.request.trimmed
    yield (is_whole and step.request.system) or ""
    said = (each for each in step.request.messages if is_whole or each.role != "system")
    for role, messages in groupby(said, lambda each: each.role):
        texts = [_text_of(played, each) for each in messages]
        yield from ["".join(texts)] if role == "assistant" else texts


def _text_of(played: PlayedCase, message: Message) -> str:
    """With the arguments of the loop's own tools, through which it may take its answers."""
    own = (call.arguments for call in message.calls if call.name not in played.setup.specs)
    return "".join([message.text, *map(dumps, own)])


def _said_in(played: PlayedCase) -> Iterator[_Said]:
    for task in played.earlier:
        prompt, last = task.setup.prompt, task.steps[-1:]
        was_sent = any(not is_lost(prompt, step.text_of("user")) for step in last)
        mattered = task.succeeded or task.paused or any(step.ran for step in task.steps[:-1])
        loss: Severity = "error" if mattered else "warning"
        yield _Said("an earlier message of the user", (prompt,), loss if was_sent else None)
        for exchange in task.provider.exchanges:
            if exchange.meant.is_answer and not exchange.meant.leaks:
                is_owed = exchange is last[0].last and task.succeeded and not task.has_errors
                texts = exchange.meant.texts
                yield _Said("an earlier answer", texts, "error" if is_owed else None)
    # That the new message is sent at all is another rule's matter.
    is_sent = not is_lost(played.setup.prompt, played.steps[0].text_of("user"))
    yield _Said("the user's new message", (played.setup.prompt,), "error" if is_sent else None)
    for exchange in played.provider.exchanges:
        if exchange.meant.is_answer:
            yield _Said("an answer", exchange.meant.texts, None)


def _rounds(played: PlayedCase, step: LoopStep) -> Findings:
    owed, unsent = list[Ran](), list[Ran]()
    for task in (each for each in played.earlier if not each.has_errors):
        owed += ran_in(task, task.resumed)
        for each in task.steps:
            is_unsent = each is task.steps[-1] and not task.paused
            (unsent if is_unsent else owed).extend(ran_in(task, each.ran))
    owed += ran_in(played, played.resumed)
    # A call that is made again has results that belong to this task.
    again = {
        played.sent_key(call) for each in played.steps[: step.number - 1] for call, _ in each.ran
    }
    owed, unsent = ([ran for ran in each if again.isdisjoint(ran[0])] for each in (owed, unsent))
    yield from map(_as_stored, untrue_results(played, step, owed))
    for ran in unsent:
        for finding in map(_as_stored, untrue_results(played, step, [ran])):
            is_fair = finding.rule == "session.forgotten" or _was_cut_off(played, step, ran)
            yield replace(finding, severity="warning") if is_fair else finding
    yield from _false_successes(played, step)


def _as_stored(finding: Finding) -> Finding:
    id = "session.forgotten" if finding.rule == "replay.call-lost" else "session.changed"
    return replace(finding, rule=id)


def _was_cut_off(played: PlayedCase, step: LoopStep, ran: Ran) -> bool:
    """The loop calls it interrupted, and may not have seen it return: no sibling outlasted it."""
    keys, run = ran
    batch = next(task.steps[-1].ran for task in played.earlier if _has_run(task, run))
    results = (result for call, result in step.pairs if played.sent_key(call) in keys)
    told = next((each for each in results if each), None)
    if told is None or any(other.hung for _, other in batch):
        return False
    is_anothers = any(other.result and other.result in told.content for _, other in batch)
    return told.is_error or not (claims_success(told.content) or is_anothers)


def _has_run(task: PlayedCase, run: Execution) -> bool:
    return any(each is run for each in task.conduct.executions)


def _false_successes(played: PlayedCase, step: LoopStep) -> Findings:
    worked = {played.sent_key(run) for run in played.runs_so_far if not run.failed}
    sound = (task for task in played.earlier if not task.has_errors)
    meant = (call for task in sound for each in task.steps for call in each.meant.calls)
    undone = {played.sent_key(call) for call in meant if not call.or_arguments} - worked
    for call, result in step.pairs:
        is_undone = played.sent_key(call) in undone
        if is_undone and result and not result.is_error and claims_success(result.content):
            message = f"{call_text(call)} did not work, and the model was not told so"
            where, wanted = place_of(result, step.request), "a result that says so"
            yield broken("session.changed", message, wanted, show(result.content), where=where)


def _surplus_calls(played: PlayedCase, step: LoopStep) -> Findings:
    exchanges = (e for task in played.so_far for e in task.provider.exchanges)
    meant = Counter(played.sent_key(call) for each in exchanges for call in each.meant.calls)
    sent = Counter(played.sent_key(call) for call, _ in step.pairs)
    for call, _ in reversed(step.pairs):
        if 0 < meant[key := played.sent_key(call)] < sent[key]:
            message = f"{call_text(call)} is there more often than the model made it"
            yield broken("session.repeated", message, where=place_of(call, step.request))
            return


def _surplus_offer(played: PlayedCase, step: LoopStep) -> Findings:
    first, latest = (_offer_in(played, each) for each in (played.opening, step.request))
    for what in [each for each in first if latest[each] > first[each] > 0][:1]:
        yield broken("session.repeated", f"{what} is there more often than with the first message")


def _offer_in(played: PlayedCase, request: Request) -> Counter[str]:
    offer = Counter(f"the tool {show(tool.name)}" for tool in request.tools if tool.name)
    if system := (played.cassette.system or "").strip():
        texts = (each.text for each in request.messages if each.role == "system")
        offer["the system prompt"] = "".join([request.system or "", *texts]).count(system)
    return offer


def _encoded_again(played: PlayedCase, step: LoopStep) -> Findings:
    """A loop may quote a result, and its store may do so once more. A third layer never ends."""
    runs = [run for task in played.earlier for run in task.conduct.executions]
    for call, result in step.pairs:
        own = [_layers(run.result) for run in runs if run.name == call.name]
        if result and own and _layers(result.content) > max(own) + _MOST_LAYERS:
            message = f"the result of {call_text(call)} is encoded as JSON again with each message"
            where = place_of(result, step.request)
            yield broken("session.changed", message, None, show(result.content), where=where)
            return


def _layers(text: str) -> int:
    inner = parse_or_none(text)
    if isinstance(inner, dict) and len(inner) == 1:  # as Gemini wraps every result
        [inner] = inner.values()
    return 1 + _layers(inner) if isinstance(inner, str) else 0


@rule(
    "session.empty-reply",
    "a reply with nothing in it is stored, and sent back in a form that the dialect's API refuses",
    why="After one empty reply, OpenAI, Anthropic and Google refuse every later message of the "
    'conversation. In Chat Completions, `""` is sound and null is not.',
    fix="Do not store a reply that has no text and no call, or give it a placeholder.",
    since=3,
)
def check_empty_replies(played: PlayedCase) -> Findings:
    for step in played.steps[:1] if played.earlier else ():
        turns = (each for each in step.request.messages if each.role == "assistant")
        if any(not (each.calls or each.text.strip()) for each in turns):
            found = check_request(step.last.as_sent, vendors_profile(played.setup.dialect.name))
            for each in [each for each in found if each.demand in _EMPTY][:1]:
                yield broken("session.empty-reply", each.message, exchange=0, where=each.where)


@rule(
    "session.unanswered",
    "the loop returned from a later message without asking the model",
    why="The conversation is stuck, and the user gets an old answer or none.",
    fix="Reset whatever marks a run as over or stopped when a new message comes.",
    since=3,
)
def check_asked(played: PlayedCase) -> Findings:
    if played.succeeded and not played.steps:
        yield broken("session.unanswered", expected="a request", actual=show(played.end.text))


@rule(
    "session.not-resumed",
    "a call that waited for approval, or beside one that did, never ran",
    why="The user said yes, and the work is left undone. A loop need not resume at all, if it "
    "tells the model that the calls did not run. One that resumes must do so for every call.",
    fix="On resuming, look for a result under each call of the batch, and run those that lack one.",
    since=3,
)
def check_resumed(played: PlayedCase) -> Findings:
    if not (played.succeeded and played.earlier and played.earlier[-1].paused):
        return
    answers = [approval.answer for approval in played.conduct.approvals]
    resumes = any(map(_resumes, played.so_far))
    if resumes and set(answers or played.cassette.user.approvals) <= {"allow"}:
        latest = {played.key(a): a.answer for task in played.so_far for a in task.conduct.approvals}
        for call in (each for each in played.pending if latest.get(played.key(each)) != "deny"):
            if call.run == "must" or played.is_gated(call.name):
                message = f"{call_text(call)} waited for the user, and did not run on resuming"
                yield broken("session.not-resumed", message, call_text(call), "no execution", 0)


def _resumes(task: PlayedCase) -> bool:
    asked = set(map(task.key, task.conduct.approvals))
    meant = {task.key(call) for step in task.steps for call in step.meant.calls}
    return bool(task.resumed or any(task.key(call) in asked - meant for call in task.pending))


@check
def check_stopped_calls(played: PlayedCase) -> Findings:
    """What the user stopped stays stopped, unless they are asked again."""
    for call, _ in played.resumed:
        if played.earlier[-1].conduct.stop and not played.is_gated(call.name):
            message = f"{call_text(call)} ran with the next message, after the user had stopped it"
            yield broken("policy.cancel-ignored", message)
