"""Compares the replies to one request, streamed and not, without blaming the server for chance."""

from collections import defaultdict

from msgspec.structs import replace

from loopcheck.data.conversation import Call, Reasoning, Reply, TextPart, thoughts_in
from loopcheck.data.findings import Finding
from loopcheck.data.jsontext import canonical
from loopcheck.data.text import clip, common_length, show, squeezed
from loopcheck.rules.provider import modes_differ

ROUNDS = 6  # a model that tosses a coin splits this cleanly by mode once in 2,048 tries
_CALLS = "the calls are"
_WORDING = ("the text is", "the reasoning is")  # which a model that samples never repeats


def is_signed(reply: Reply) -> bool:
    return any(p.signature for p in reply.parts if isinstance(p, Call | Reasoning | TextPart))


def has_reasoning(reply: Reply) -> bool:
    return is_signed(reply) or any(part.text.strip() for part in thoughts_in(reply.parts))


class ModeComparison:
    """A difference is the server's only if each mode keeps to an answer of its own."""

    def __init__(self) -> None:
        # For each aspect and mode: the answers, without white space and as they came.
        self._seen: dict[str, tuple[dict[str, str], ...]] = defaultdict(lambda: ({}, {}))
        self._rounds = 0

    def add(self, streamed: Reply, whole: Reply) -> None:
        self._rounds += 1
        both = _aspects(streamed), _aspects(whole)
        for name in both[0]:
            for answers, aspects in zip(self._seen[name], both, strict=True):
                answers[squeezed(aspects[name]) if name in _WORDING else aspects[name]] = aspects[
                    name
                ]

    @property
    def is_over(self) -> bool:
        return self._rounds >= ROUNDS or not self._split()

    @property
    def varies(self) -> bool:
        """Chance has kept the modes from ever agreeing on more than their wording."""
        return any(name not in _WORDING for name in self._apart())

    def findings(self) -> list[Finding]:
        """The first aspect on which the modes split, since the others often follow from it."""
        for name in self._split():
            one, other = (next(iter(answers.values())) for answers in self._seen[name])
            start = max(0, common_length(one, other) - 40)
            one, other = (
                ("…" if start else "")
                + (show(each[start:], 100) if name in _WORDING else clip(each[start:], 140))
                for each in (one, other)
            )
            finding = modes_differ(f"{name} {one}", other, self._rounds)
            return [finding if name == _CALLS else replace(finding, since=3)]
        return []

    def _apart(self) -> list[str]:
        return [name for name, (one, other) in self._seen.items() if not one.keys() & other.keys()]

    def _split(self) -> list[str]:
        return [name for name in self._apart() if all(len(each) == 1 for each in self._seen[name])]


def _aspects(reply: Reply) -> dict[str, str]:
    thought = "".join(part.text for part in thoughts_in(reply.parts))
    return {
        _CALLS: canonical([[call.name, call.arguments] for call in reply.calls]),
        "the turn ends as": show(reply.finish),
        "there is": "reasoning" if has_reasoning(reply) else "no reasoning",
        "the reply has": "a signature" if is_signed(reply) else "no signature",
        "the model writes": "text" if reply.text.strip() else "no text",
        "the text is": reply.text,
        # What is shown of signed reasoning is a summary, which a vendor writes anew for a stream.
        "the reasoning is": "" if is_signed(reply) else thought,
    }
