"""Puts back what a loop was free to trim, so that the other rules see requests that only grow.

A round comes back only if all of it is gone. The latest round, the user's current message and the
system prompt never do, so their loss is found as it is in any other case.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from loopcheck.cassette.setup import Setup
from loopcheck.data.conversation import Call, Message, Request, Result, TextPart, text_in
from loopcheck.rules.look_alikes import is_lost
from loopcheck.rules.matching import holds, pairs_in

KeyOf = Callable[[Call], tuple[str, str]]


@dataclass(eq=False)
class Piece:
    """What is kept or dropped as one: a turn's calls with their results, or any other message."""

    messages: list[Message]
    key_of: KeyOf

    @property
    def role(self) -> str:
        return self.messages[0].role

    @cached_property
    def text(self) -> str:
        return self.messages[0].text.strip()

    @cached_property
    def calls(self) -> list[tuple[tuple[str, str], str]]:
        """Each with its result."""
        pairs = pairs_in(self.messages)
        return sorted(
            (self.key_of(call), result.content if result else "") for call, result in pairs
        )

    @property
    def is_text(self) -> bool:
        return not (self.calls or self.messages[0].results)


class Trim:
    """How `request` differs from the conversation `before` it, which lacks the `latest` calls."""

    def __init__(
        self,
        setup: Setup,
        key_of: KeyOf,
        before: Sequence[Message],
        request: Request,
        latest: Sequence[tuple[Call, bool]],  # each with whether it ran
    ) -> None:
        self._setup, self._request = setup, request
        self.old = [each for each in _pieces(before, key_of) if each.role != "system"]
        self.new = _pieces(request.messages, key_of)
        self.kept: dict[Piece, Piece] = {}  # the old form of each piece that the request still has
        left = self.old[:]
        candidates = self.new[: self._start_of([(key_of(call), ran) for call, ran in latest])]
        for is_copy in (_are_equal, self._are_prompts, _are_alike, _overlap):
            for new in (each for each in reversed(candidates) if each not in self.kept):
                if old := next((each for each in reversed(left) if is_copy(each, new)), None):
                    self.kept[new] = old
                    left.remove(old)
        prompt = next(filter(self._has_prompt, reversed(self.old)), None)
        self.dropped = [each for each in left if each is not prompt and not self._has_system(each)]

    def _start_of(self, latest: list[tuple[tuple[str, str], bool]]) -> int:
        """Where the latest round begins. It may look just like an earlier one."""
        start, owed = len(self.new), Counter(key for key, _ in latest)
        ran = {key for key, has_run in latest if has_run}
        if ran and not self._request.calls:  # they are retold as text
            said = (n for n, each in enumerate(self.new) if each.role == "assistant")
            return max(said, default=start - 1)
        for place, piece in reversed(list(enumerate(self.new))):
            if keys := Counter(key for key, _ in piece.calls):
                is_known = any(_are_equal(old, piece) for old in self.old)
                if not keys & owed or (is_known and ran.isdisjoint(keys)):
                    break
                start, owed = place, owed - keys
        return start

    def _has_prompt(self, piece: Piece) -> bool:
        return piece.role == "user" and not is_lost(self._setup.prompt, piece.text)

    def _has_system(self, piece: Piece) -> bool:
        system = self._setup.cassette.system
        return piece.role == "system" or bool(system and not is_lost(system, piece.text))

    def _are_prompts(self, old: Piece, new: Piece) -> bool:
        """A summary that changes from one request to the next may share the user's message."""
        return self._has_prompt(old) and self._has_prompt(new)

    @cached_property
    def whole(self) -> Request:
        """With what was dropped, and without the notes that stand in its place."""
        messages: list[Message] = []
        waiting = self.dropped[:]
        for place, piece in enumerate(self.new):
            later = self.new[place:]
            until = next((self.old.index(self.kept[p]) for p in later if p in self.kept), None)
            while waiting and piece.role != "system":
                if until is not None and self.old.index(waiting[0]) > until:
                    break
                messages += waiting.pop(0).messages
            is_last = until is None and not (piece.role == "user" and any(p.calls for p in later))
            if is_last or not self._is_note(piece):
                messages += self._without_quotes(piece)
        messages += (message for piece in waiting for message in piece.messages)
        return replace(self._request, messages=tuple(messages), trimmed=self._request)

    def _is_note(self, piece: Piece) -> bool:
        is_repeat = any(_are_equal(old, piece) for old in self.old)
        return piece.is_text and not (piece in self.kept or is_repeat or self._has_system(piece))

    def _without_quotes(self, piece: Piece) -> list[Message]:
        """A message that was joined to the current one would else be there twice."""
        if not self._has_prompt(piece):
            return piece.messages
        text = piece.text
        for old in (each for each in self.dropped if each.is_text):
            rest = text.replace(old.text, "", 1)
            text = text if is_lost(self._setup.prompt, rest) else rest
        return piece.messages if text == piece.text else [Message("user", (TextPart(text),))]


def _pieces(messages: Sequence[Message], key_of: KeyOf) -> list[Piece]:
    groups: list[list[Message]] = []
    for message in _results_apart(messages):
        goes_on = groups and (message.results or (message.calls and groups[-1][-1].calls))
        if goes_on and groups[-1][0].calls:
            groups[-1].append(message)
        else:
            groups.append([message])
    return [Piece(group, key_of) for group in groups]


def _results_apart(messages: Sequence[Message]) -> Iterator[Message]:
    """In some dialects, the user's next words share a message with results."""
    for message in messages:
        rest = tuple(part for part in message.parts if not isinstance(part, Result))
        if message.role == "user" and message.results and text_in(rest):
            yield replace(message, parts=tuple(message.results))
            yield replace(message, parts=rest)
        else:
            yield message


def _are_equal(old: Piece, new: Piece) -> bool:
    if old.is_text and new.is_text:
        return (old.role, old.text) == (new.role, new.text)
    return bool(old.calls) and old.calls == new.calls


def _are_alike(old: Piece, new: Piece) -> bool:
    """A loop may wrap the results that it was given."""
    pairs = zip(old.calls, new.calls, strict=True)
    same_size = 0 < len(old.calls) == len(new.calls)
    return same_size and all(a == b and holds(sent, given) for (a, given), (b, sent) in pairs)


def _overlap(old: Piece, new: Piece) -> bool:
    """Whether `new` is a part of the round `old`, or a changed copy."""
    return any(
        a == b or (a[0] == b[0] and given == sent != "")
        for a, given in old.calls
        for b, sent in new.calls
    )


def most_messages(request: Request) -> int:
    """The highest count: each text, thought, call and result, and the system prompt."""
    return bool(request.system) + sum(len(each.parts) or 1 for each in request.messages)
