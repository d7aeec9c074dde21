"""A failure stays a failure, and a sound reply stays sound."""

import re
from itertools import pairwise

from loopcheck.data.conversation import Reply
from loopcheck.data.findings import Finding, broken, rule
from loopcheck.data.text import count, show
from loopcheck.data.transcript import Exchange, retry_after
from loopcheck.playback.render import FILLER
from loopcheck.rules.endings import hasty_retry
from loopcheck.rules.gateway.contents import differences
from loopcheck.rules.gateway.passage import STOPPED, Found, Passage, ending_of, severity

# These are about the gateway's own account with the provider, so the client may get any error.
_ACCOUNT = (401, 402, 403, 404)
_LONGEST_COOL_DOWN = 120  # seconds that a gateway may add to `Retry-After`


def _differs(id: str, passage: Passage) -> Finding:
    sent, got = ending_of(passage.provider), ending_of(passage.client)
    return broken(id, "", sent, got)


def _is_success(exchange: Exchange) -> bool:
    return not exchange.failed and exchange.reply.finish not in STOPPED


@rule(
    "gateway.cut-hidden",
    "a stream that was cut reached the client as a finished reply",
    why="The client takes half an answer for the whole, or runs a call that the model never "
    "finished. Passing the cut on is sound.",
    fix="Send a finish reason and an end marker only if the provider ended the turn. Otherwise "
    "send an error event, or break the connection.",
    since=3,
)
@rule(
    "gateway.error-hidden",
    "the provider reported a failure, and the client was not told",
    why="The user gets a blank or half an answer with no error, and nothing is tried again.",
    fix="Look for an error in the status, in every event and in the finish reason, and pass it on "
    "as an error of the client's dialect.",
    since=3,
)
@rule(
    "gateway.damage-hidden",
    "an unreadable event was dropped, and the rest passed for a whole reply",
    why="What is left can still parse, with a word such as “not” missing from the middle.",
    fix="End the stream with an error at an event that cannot be read, or pass the event on.",
    since=3,
)
def check_failure(passage: Passage) -> Found:
    sent, got, meant = passage.sent, passage.got, passage.meant
    if _has(got, "stream.finish-unknown") and _has(sent, "stream.provider-error"):
        message = "the provider's error reached the client only as an unknown finish reason"
        yield broken("gateway.error-hidden", message, severity="warning")
    if not passage.provider.failed or passage.is_unchanged:
        return
    is_reported = sent.error is not None and not _has(sent, "stream.not-a-reply")
    if not _is_success(passage.client):
        # To most clients, a stream that just stops is no error.
        is_quiet = not (passage.tells_of_failure or passage.client.failure or got.finish)
        if is_reported and is_quiet and not got.damaged:
            yield _differs("gateway.error-hidden", passage)
        return
    may_be_whole = not (meant.partial or any(call.run != "must" for call in meant.calls))
    if may_be_whole and not any(differences(passage, exactly=True)):
        return  # a repair
    if sent.error is not None or passage.provider.status >= 300:
        yield _differs("gateway.error-hidden", passage)
    elif not sent.complete:
        yield _differs("gateway.cut-hidden", passage)
    elif not got.calls or any(call.arguments is not None for call in got.calls):
        yield _differs("gateway.damage-hidden", passage)


def _has(reply: Reply, id: str) -> bool:
    return any(finding.rule == id for finding in reply.findings)


@rule(
    "gateway.failed",
    "a reply that could be used reached the client as an error, or broke off",
    why="The provider's work is paid for and lost. An error is sound for a reply that is off its "
    "specification, but a stream that just stops never is.",
    fix="Find in the gateway's log the event at which it gives up, and handle that event.",
    since=3,
)
@rule(
    "gateway.stalled",
    "the provider's reply was over, and the client's response did not end",
    why="The client waits until its own deadline, or for ever if it has none.",
    fix="End the client's response at the provider's end marker, or when its body ends or breaks.",
    since=3,
)
def check_success(passage: Passage) -> Found:
    client, provider, failure = passage.client, passage.provider, passage.client.failure
    if passage.meant.endless:
        return
    if failure and failure.kind == "timeout":
        if provider.ending != "hold" or (client.failed and not provider.failed):
            yield _differs("gateway.stalled", passage)
    elif gave_up(passage) and not may_give_up(passage):
        yield _differs("gateway.failed", passage)


def gave_up(passage: Passage) -> bool:
    """Whether the client got a failure although no attempt of the provider's was one."""
    if any(each.failed or each.ending in ("cut", "reset") for each in passage.crossing.provider):
        return False
    return passage.client.failed or bool(passage.client.failure)


def may_give_up(passage: Passage) -> bool:
    """It says so, of a reply that is faulty or that the client's dialect may have no form for."""
    sent = passage.sent
    is_awkward = sent.finish == "filtered" or any(c.arguments is None for c in sent.calls)
    return passage.tells_of_failure and (is_awkward or not passage.is_sound)


@rule(
    "gateway.ending-changed",
    "the client was told of another ending than the provider's",
    why="A reply that the token limit or a filter stopped is taken for a whole one, and its last "
    "call runs. The reverse makes a client throw a sound reply away.",
    fix="Map each finish reason to the client's word for it, also when the turn has calls.",
    since=3,
)
def check_ending(passage: Passage) -> Found:
    sent, got = passage.sent, passage.got
    if not passage.is_delivered:
        return
    if sent.finish in STOPPED:
        # Either word tells the client that the reply is not whole.
        is_changed = got.finish != sent.finish and (sent.finish, got.finish) != STOPPED[::-1]
    else:
        has_broken_call = any(call.arguments is None for call in sent.calls)
        is_changed = got.finish in STOPPED and not (has_broken_call or passage.meant.fails)
        # Some dialects have a field for a refusal, and others only a finish reason.
        is_changed &= got.finish != "filtered" or "refusal" not in passage.setup.cassette.faults
    if is_changed:
        yield _differs("gateway.ending-changed", passage)
    elif sent.paused and not (got.paused or passage.translates):
        yield broken("gateway.ending-changed", "", "a pause", ending_of(passage.client))


@rule(
    "gateway.status-changed",
    "an HTTP error reached the client as another kind of error",
    why="Clients decide by the status whether to wait, to try again or to give up. A 429 must stay "
    "one, and so must whether trying again can help. A 401 to 404 may become any error. After a "
    "long silence, an error event in a stream that has begun will do.",
    fix="Answer with the provider's status, and do not start a stream before you have it.",
    since=3,
)
@rule(
    "gateway.retry-after-lost",
    "the provider's `Retry-After` did not reach the client as it was",
    why="The client tries again too soon, is refused again, and prolongs the limit.",
    fix="Copy `Retry-After` from the provider's error to your own, under that name.",
    since=3,
)
def check_status(passage: Passage) -> Found:
    client, provider = passage.client, passage.provider
    if provider.status < 400 or not passage.tells_of_failure:
        return
    if passage.attempt.wait and client.status < 300:
        return  # it has begun its response, to keep the connection alive
    kinds = {_kind(each.status) for each in passage.crossing.provider}
    if provider.status not in _ACCOUNT and _kind(client.status) not in kinds:
        statuses = f"HTTP {provider.status}", f"HTTP {client.status}"
        yield broken("gateway.status-changed", "", *statuses)
    asked, told = (each.headers.get("retry-after", "") for each in (provider, client))
    if due := retry_after(asked, provider.at):
        left = retry_after(told, now := client.at + passage.crossing.seconds)
        least = due - min(due, 1) / 2 - (now - provider.at)
        if left is None or not least <= left <= due + _LONGEST_COOL_DOWN:
            yield broken(
                "gateway.retry-after-lost", "", show(asked), show(told) if told else "none"
            )


@rule(
    "gateway.reason-lost",
    "the provider said why it rejects a request, and the client was not told",
    why="Nobody can mend the request, and an agent does not learn that its prompt is too long. In "
    "translation it only warns.",
    fix="Put the message of the provider's 400 into your own error.",
    since=3,
)
def check_reason(passage: Passage) -> Found:
    reason, is_rejected = passage.attempt.error, passage.provider.status == 400
    if reason and is_rejected and passage.tells_of_failure:
        # The words alone, since the message may be quoted or escaped.
        body = passage.client.body.decode(errors="replace")
        if any(word not in body for word in re.findall("[A-Za-z]+", reason)):
            texts = show(reason), ending_of(passage.client)
            yield broken(
                "gateway.reason-lost", "", *texts, severity=severity(not passage.translates)
            )


def _kind(status: int) -> int:
    return status if status == 429 else 5 if status == 408 else status // 100


@rule(
    "gateway.retried-too-soon",
    "the gateway asked again sooner than `Retry-After` allows",
    why="An early retry is refused too, and can prolong the limit for every client of the gateway.",
    fix="Wait for as long as the header says, or pass the error on.",
    since=3,
)
@rule(
    "gateway.sent-twice",
    "the gateway asked again although it had a sound reply",
    why="Every reply is paid for twice.",
    fix="Send each request once, and again only after a failure.",
    since=3,
)
def check_retries(passage: Passage) -> Found:
    for first, again in pairwise(attempts := passage.crossing.provider):
        # A wait of a second cannot be told from a gateway's own pause, which has jitter.
        is_long = (retry_after(first.headers.get("retry-after", ""), first.at) or 0) > 1
        if is_long and (words := hasty_retry(first, again)):
            yield broken("gateway.retried-too-soon", "", *words)
            return
        was_sound = passage.setup.cassette.tier == "spec" and first.ending == "clean"
        if was_sound and not (first.failed or passage.client.failed):
            yield broken("gateway.sent-twice", "", "1 request", count(len(attempts), "request"))
            return


@rule(
    "gateway.held-back",
    "the stream was held back",
    why="The user looks at a frozen screen while the model writes. The provider waits for the "
    "client to catch up, so a slow gateway is not blamed. Holding a call until it is whole only "
    "warns.",
    fix="Ask the provider for a stream, and write each event to the client as it arrives.",
    since=3,
)
def check_pace(passage: Passage) -> Found:
    held, is_about_it = passage.provider.held, passage.setup.cassette.policy.hold_limit is not None
    if held and held.shown < held.due:
        expected = f"some of the {count(held.sent, 'character')} that the provider had sent"
        yield broken("gateway.held-back", "", expected, count(held.shown, "character"))
    elif is_about_it and not passage.arrived.stream:
        yield broken("gateway.held-back", "the client asked for a stream, and the gateway did not")
    elif _holds_call(passage):
        message = "the arguments of a call were held back while the model wrote them"
        yield broken("gateway.held-back", message, severity="warning")


def _holds_call(passage: Passage) -> bool:
    if passage.attempt.endless != "arguments" or passage.translates or passage.tells_of_failure:
        return False
    return FILLER.encode() in passage.provider.body and FILLER.encode() not in passage.client.body


@rule(
    "gateway.left-open",
    "the provider's response stayed open after the client had left",
    why="The provider goes on generating and billing, and the gateway's connections run out. It "
    "only warns while the provider sends no text, since a gateway may notice at its next write.",
    fix="Cancel the request to the provider as soon as the client's connection closes.",
    since=3,
)
def check_closing(passage: Passage) -> Found:
    if passage.crossing.left_open:
        attempt = passage.attempt
        # A gateway may hold a call back until it is whole, and so have nothing to write.
        is_passed_on = attempt.endless == "arguments" and FILLER.encode() in passage.client.body
        is_busy = attempt.endless == "text" or is_passed_on
        yield broken("gateway.left-open", severity=severity(is_busy))
