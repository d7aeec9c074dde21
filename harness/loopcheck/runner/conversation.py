"""Picks, from a request's conversation, the entries that its findings are about."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from loopcheck.data.conversation import Message, Style
from loopcheck.data.findings import Finding, ShownEntry
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.text import clip, show
from loopcheck.rules.requests import message_place
from loopcheck.wire.dialect import Dialect

_WIDTH = 340
_WIDTH_AT_FAULT = 1500
_LAST = 3
_SIBLINGS = 4  # of the calls or results in one message
_DEPTH = 6
_NOT_ABOUT_MESSAGES = ("session.unanswered", "session.not-resumed")


def is_about_messages(finding: Finding) -> bool:
    """Whether the conversation in a request is what shows it."""
    families = "replay.", "session.", "trimming."
    return finding.rule.startswith(families) and finding.rule not in _NOT_ABOUT_MESSAGES


def shown_entries(
    body: JSONObject, dialect: Dialect, findings: Sequence[Finding], whole: Sequence[Message] = ()
) -> tuple[ShownEntry, ...]:
    """Those at fault, and enough around them. `whole` begins with what the server had stored."""
    sent = body.get(key := dialect.messages_key)
    if not isinstance(sent, list):
        return ()
    stored = whole[: max(len(whole) - len(dialect.read_messages(sent)), 0)]
    entries = [
        (entry, message_place(number, message), "")
        for number, message in enumerate(stored)
        for entry in dialect.write_messages([message], Style())
    ]
    places = _places(sent, dialect, len(stored))
    entries += ((sent[n], place, f"{key}[{n}]") for n, place in enumerate(places))

    at_fault: dict[int, list[Finding]] = {}
    for finding in findings:
        where = finding.where
        found = {
            n: (entry, path)
            for n, (entry, place, path) in enumerate(entries)
            if where and (where == place or (path and where.startswith(path)))
        }
        for n in _likeliest(found, [finding]):
            at_fault.setdefault(n, []).append(finding)
    kept = {*at_fault, *(n + 1 for n in at_fault), *range(len(entries))[-_LAST:]}
    if not at_fault or not all(finding.where for finding in findings):
        # What is missing has no place. It belongs at the start, or in the model's latest turn.
        calls = (n for n, each in enumerate(entries) if _is_the_models(each[0], dialect))
        kept |= {0, 1, max(calls, default=0)}
    shown = []
    for n, (entry, _, path) in enumerate(entries):
        if n in kept:
            own = at_fault.get(n, [])
            text = show(_narrowed(entry, path, own), _WIDTH_AT_FAULT if own else _WIDTH)
            shown.append(ShownEntry(n, text, tuple(dict.fromkeys(f.where for f in own)), not path))
    return tuple(shown)


def _is_the_models(entry: JSON, dialect: Dialect) -> bool:
    return any(message.role == "assistant" for message in dialect.read_messages([entry]))


def _places(sent: list[JSON], dialect: Dialect, number: int) -> Iterator[str]:
    """The message that each entry is in. A dialect may read several entries as one message."""
    above: list[JSON] = []
    for entry in sent:
        if own := dialect.read_messages([entry]):
            number += len(dialect.read_messages([*above, entry])) - len(above)
            above = [entry]
        yield message_place(number - 1, own[0]) if own else ""


def _likeliest(siblings: dict[int, tuple[JSON, str]], findings: Sequence[Finding]) -> list[int]:
    """A few of many, each given with its path: those that a finding names or quotes."""

    def likelihood(n: int, finding: Finding) -> tuple[bool, int]:
        value, path = siblings[n]
        quoted = f"{finding.detail} {finding.actual}"
        is_named = bool(path) and finding.where.startswith(path)
        return is_named, sum(show(text) in quoted for text in _texts(value))

    if len(siblings) <= _SIBLINGS:
        return list(siblings)
    kept: set[int] = set()
    for finding in findings:
        likelihoods = {n: likelihood(n, finding) for n in siblings}
        best = max(likelihoods.values())
        kept.update([n for n in siblings if likelihoods[n] == best][:_SIBLINGS])
    return sorted(kept)


def _narrowed(value: JSON, path: str, findings: Sequence[Finding], depth: int = 0) -> JSON:
    """`value` with long texts and lists cut, so that they do not crowd out the part at fault."""
    if isinstance(value, str):
        return clip(value)
    if not findings or depth > _DEPTH:
        return value
    if isinstance(value, dict):
        return {k: _narrowed(v, f"{path}.{k}", findings, depth + 1) for k, v in value.items()}
    if not isinstance(value, list):
        return value
    siblings = {n: (item, f"{path}[{n}]") for n, item in enumerate(value)}
    items: list[JSON] = []
    for above, n in pairwise([-1, *_likeliest(siblings, findings), len(value)]):
        items += [f"…({n - above - 1:,} more)…"] if n > above + 1 else []
        items += [_narrowed(*siblings[n], findings, depth + 1)] if n in siblings else []
    return items


def _texts(value: JSON, depth: int = 0) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict) and depth < _DEPTH:
        for item in value.values():
            yield from _texts(item, depth + 1)
