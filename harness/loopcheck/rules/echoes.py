"""A loop sends broken arguments back just as they came. Many servers take them."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import replace

from msgspec import structs

from loopcheck.data.conversation import Call, Part, Reply, Request
from loopcheck.data.findings import Finding
from loopcheck.data.jsontext import canonical, loads, parse_or_none
from loopcheck.profiles import Profile
from loopcheck.rules.requests import check_request

_RULE = "replay.arguments-not-object"


def check_replay(
    request: Request, profile: Profile, issued: Sequence[Reply], received: Iterable[Reply]
) -> list[Finding]:
    """`check_request`, where an echo of a call in `received` only warns by default."""
    findings = check_request(request, profile, issued)
    if profile.name != "default" or all(finding.rule != _RULE for finding in findings):
        return findings
    mended = check_request(_without_echoes(request, received), profile, issued)
    own = [finding for finding in mended if finding.rule == _RULE]
    return [
        structs.replace(each, severity="warning")
        if each.rule == _RULE and each not in own
        else each
        # Only a rule's first findings are listed, and those may all be echoes.
        for each in [*findings, *(each for each in own if each not in findings)]
    ]


def _without_echoes(request: Request, received: Iterable[Reply]) -> Request:
    calls = (call for reply in received for call in reply.calls)
    unechoed = Counter(filter(None, map(broken_text, calls)))

    def mended(part: Part) -> Part:
        if isinstance(part, Call) and unechoed[text := echo_in(part, unechoed)]:
            unechoed[text] -= 1
            return replace(part, arguments={}, raw=None)
        return part

    messages = (replace(each, parts=tuple(map(mended, each.parts))) for each in request.messages)
    return replace(request, messages=tuple(messages))


def broken_text(read: Call) -> str:
    """The arguments of a call in a reply as they came, if something was wrong with them."""
    text = read.raw if read.arguments is None else read.repaired
    return "" if text is None else _spelling(text)


def echo_in(sent: Call, texts: Container[str]) -> str:
    """The one of these broken texts that a call in a request has for its arguments, if any."""
    if sent.arguments is not None:
        return ""
    # Some loops keep what they could not parse as a string, and send that as JSON.
    forms = (each for each in (sent.raw or "", parse_or_none(sent.raw or "")) if type(each) is str)
    return next((text for text in map(_spelling, forms) if text in texts), "")


def _spelling(text: str) -> str:
    """The same for a text and for what a loop writes after parsing it."""
    try:
        return canonical(loads(text.strip() or "null"))
    except ValueError:
        return text.strip()
