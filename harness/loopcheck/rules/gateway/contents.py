"""The client gets the calls and the text that the model meant, or just what the provider sent."""

from collections.abc import Callable
from functools import partial

from loopcheck.data.conversation import Call, thoughts_in
from loopcheck.data.findings import broken, rule
from loopcheck.data.jsontext import parse_or_none, same
from loopcheck.data.text import clip, printable, show, squeezed
from loopcheck.rules.gateway.events import lapses
from loopcheck.rules.gateway.passage import STOPPED, Found, Passage, severity
from loopcheck.rules.played import call_text, readings
from loopcheck.rules.provider import check_delivery

# Strict clients trip on the other faults. The rules on calls and endings report the second row.
_TOLERATED = "field-missing event-missing after-end keep-alive-data"
_REPORTED = """call-cut call-nameless name-markup arguments-invalid arguments-truncated
    arguments-too-deep arguments-in-text leaked-markup call-repeated"""


@rule(
    "gateway.call-lost",
    "a call did not reach the client",
    why="The work is never done, and the model or the user believes that it was. A call that is "
    "broken must reach the client too, or else an error.",
    fix="Pass on every call of the turn, wherever in the stream it opens, and whatever the finish "
    "reason.",
    since=3,
)
@rule(
    "gateway.call-changed",
    "a call reached the client with other arguments than the model's",
    why="A tool runs on input that the model never wrote, or a call that was sound cannot run. "
    "Digits past 2^53 only warn in a language whose numbers lose them.",
    fix="Pass arguments on as text where you can. Where you must parse them, keep every digit and "
    "character, and report an error in place of a guess.",
    since=3,
)
@rule(
    "gateway.call-added",
    "the client got a call that the model did not make, or got one twice",
    why="An email is sent twice, or the client stops at a call that it cannot run.",
    fix="Open a call once, when its id first comes, and give the client only the calls that are "
    "its to run.",
    since=3,
)
@rule(
    "gateway.text-changed",
    "the text that reached the client is not the model's",
    why="The user reads an answer that is damaged, doubled or missing.",
    fix="Pass on each delta's text once and unchanged, also beside a call or a finish reason.",
    since=3,
)
def check_contents(passage: Passage) -> Found:
    if passage.is_delivered and not passage.is_unchanged:
        yield from differences(passage)


def differences(passage: Passage, *, exactly: bool = False) -> Found:
    """From what the model meant. Unless `exactly`, a fault that is passed on makes none."""
    got, meant = passage.got, passage.meant
    yield from _calls(passage, [] if exactly else passage.sent.calls)
    honest = [*meant.texts, *(() if exactly else [passage.sent.text])]
    is_blank = not got.text.strip() and any(not text.strip() for text in honest)
    if got.text not in honest and not is_blank and not _is_tidied(passage):
        yield broken("gateway.text-changed", "", show(meant.texts[0]), show(got.text))


def _is_tidied(passage: Passage) -> bool:
    """It is sound to take leaked markup out of the text, or to put a break between its blocks."""
    got, sent = passage.got, passage.sent
    if passage.meant.leaks and (got.calls or thoughts_in(got.parts)):
        return True
    is_in_blocks = "text-blocks" in passage.setup.cassette.faults or len(passage.meant.texts) > 1
    return is_in_blocks and squeezed(got.text) in map(squeezed, (*passage.meant.texts, sent.text))


def _calls(passage: Passage, sent: list[Call]) -> Found:
    got, meant, as_sent = passage.got.calls, passage.meant.calls, sent[:]
    has_broken = any(call.arguments is None for call in sent)

    def take(calls: list[Call], fits: Callable[[Call], object]) -> Call | None:
        place = next((place for place, call in enumerate(calls) if fits(call)), None)
        return None if place is None else calls.pop(place)

    def is_passed_on(call: Call) -> bool:
        is_broken_too = has_broken and call.arguments is None
        return bool(take(as_sent, partial(_is_as_it_came, passage, call))) or is_broken_too

    unmet, order = [], []
    for call in meant:
        if found := take(got, partial(_is_meant, call)):
            take(as_sent, partial(_is_meant, call))
            order.append(found)
        else:
            unmet.append(call)
    passed_on = [call for call in got if is_passed_on(call)]
    others = [call for call in got if not any(call is each for each in passed_on)]
    is_told = passage.got.finish in STOPPED
    for call in unmet:
        if changed := take(others, partial(_is_named_as, call)):
            texts = call_text(call), _shown(changed)
            how_bad = severity(not passage.is_only_rounded(call, changed))
            yield broken("gateway.call-changed", "", *texts, severity=how_bad)
        elif not take(passed_on, bool) and _is_owed(call, as_sent, is_told, exactly=not sent):
            all_meant = ", ".join(map(call_text, meant))
            all_got = ", ".join(map(_shown, passage.got.calls)) or "no call"
            yield broken("gateway.call-lost", "", clip(all_meant, 400), clip(all_got, 400))
    for call in others:
        yield broken(
            "gateway.call-added", f"the client got {_shown(call)}, beyond the model's calls"
        )
    has_order = passage.is_sound and passage.meant.scripted and not passage.attempt.interleave
    if has_order and not (unmet or others) and order != passage.got.calls[: len(order)]:
        due, came = (clip(", ".join(map(call_text, each))) for each in (meant, passage.got.calls))
        yield broken("gateway.call-changed", "the calls came in another order", due, came)


def _is_named_as(meant: Call, read: Call) -> bool:
    return read.name == meant.name


def _is_meant(meant: Call, read: Call) -> bool:
    forms = (each.arguments for each in readings(meant))
    return read.name == meant.name and any(same(read.arguments, each) for each in forms)


def _is_as_it_came(passage: Passage, got: Call, sent: Call) -> bool:
    if got.name != sent.name:
        return False
    if got.arguments is None:
        return got.raw in (sent.raw or "", sent.repaired)
    # Only the ending says that a call which parses was cut, and that has a rule of its own.
    was_stopped = passage.sent.finish in STOPPED and sent.raw
    return same(got.arguments, parse_or_none(sent.raw or "") if was_stopped else sent.arguments)


def _is_owed(call: Call, not_passed_on: list[Call], is_told: bool, *, exactly: bool) -> bool:
    """A call that only the text holds was no call on the wire."""
    if call.run == "may" or (is_told and call.run == "never"):
        return False
    return bool(not_passed_on) or (exactly and call.run == "must")


def _shown(call: Call) -> str:
    if call.arguments is not None:
        return call_text(call)
    return printable(f"{clip(call.name, 80)}({clip(call.raw or '')}), which cannot run")


@rule(
    "gateway.stream-broken",
    "the client's stream has a fault that the provider's did not have",
    why="A client that trusts the specification loses a call or crashes. A missing field or event "
    "only warns, unless SDKs rest on it. So does any fault where the provider's stream had one "
    "too.",
    fix="Write the event or field that the finding names as the client's dialect specifies it.",
    since=3,
)
def check_stream(passage: Passage) -> Found:
    if not passage.is_delivered:
        return
    sent = list(passage.sent.findings)
    if not passage.setup.dialect.other_framing(passage.provider.url):  # as the gateway has asked
        sent += check_delivery(passage.provider)
    had = {finding.rule for finding in sent} | {f"stream.{name}" for name in _REPORTED.split()}
    for fault in (*passage.got.findings, *check_delivery(passage.client)):
        if fault.rule not in had:
            is_mild = bool(sent) or fault.rule.removeprefix("stream.") in _TOLERATED.split()
            yield broken(
                "gateway.stream-broken",
                f"in the client's stream, {fault.message}",
                severity=severity(not is_mild),
                event=fault.event,
                detail=fault.detail,
                demand=fault.rule,
            )
    if (passage.translates or not sent) and not any(lapses(passage.provider)):
        for lapse in lapses(passage.client):
            yield broken("gateway.stream-broken", f"in the client's stream, {lapse}")


@rule(
    "gateway.usage-changed",
    "the client was told of other token counts than the provider's",
    why="Clients reckon their cost and the room in their context by them. In translation it only "
    "warns.",
    fix="Pass the provider's usage on, in a stream as well as in one body.",
    since=3,
)
def check_usage(passage: Passage) -> Found:
    sent, got = passage.sent.usage, passage.got.usage
    # In a stream, some dialects report it only on request.
    is_due = not passage.asked.stream or passage.fields
    if is_due and passage.is_delivered and passage.meant.scripted and sent != got:
        counts = (f"{each.input_tokens} in, {each.output_tokens} out" for each in (sent, got))
        how_bad = severity(not passage.translates)
        yield broken("gateway.usage-changed", "", next(counts), next(counts), severity=how_bad)
