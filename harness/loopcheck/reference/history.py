"""The conversation that is sent back, kept in a shape that the server's profile accepts."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count, pairwise

from loopcheck.data.conversation import (
    Call,
    Message,
    Opaque,
    Part,
    Reasoning,
    Result,
    TextPart,
    calls_in,
)
from loopcheck.data.text import rejoined
from loopcheck.profiles.profile import CHANNEL_HEADER, Profile
from loopcheck.reference import wording
from loopcheck.reference.tools import CallResult

# Some stores make ids unique by saving them as `<id>:<uuid4>`.
_STORED_SUFFIX = re.compile(r"(?<=.)(?::[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})+\Z", re.I)


class History:
    def __init__(self, messages: list[Message], profile: Profile) -> None:
        self.messages = messages  # the caller's own list, so that it is whole however a run ends
        self._profile = profile
        self.turn_starts: list[int] = []  # of this run's turns, among the messages
        self.resumed_at: int | None = None  # the turn whose waiting calls this run has ended

    def add_turn(
        self, parts: Sequence[Part], results: Mapping[str | None, CallResult], note: str | None
    ) -> None:
        """Add the model's turn, a result for each call that stays, and the notes."""
        skipped = {id: result.text for id, result in results.items() if result.skipped}
        if "no-user-after-result" not in self._profile.demands and not any(map(_is_signed, parts)):
            parts = [part for part in parts if not (isinstance(part, Call) and part.id in skipped)]
            note = "\n".join(dict.fromkeys(filter(None, (*skipped.values(), note))))
        elif note in skipped.values():  # the calls stay, with their notes for results
            note = None
        said = self._legal(parts)
        sent = [_result(call.id, call.name, results) for call in calls_in(said)]
        if note and sent and "no-user-after-result" in self._profile.demands:
            sent[-1], note = replace(sent[-1], content=f"{sent[-1].content}\n\n{note}"), None
        if said:
            self.turn_starts.append(len(self.messages))
        self._add_messages(said, sent)
        if note:
            self._add_user(Message("user", (TextPart(note),)))

    def add_prompt(self, prompt: Sequence[Message]) -> None:
        """Go on from wherever the last run stopped, which need not be at an answer."""
        if self.messages and prompt[0].role == "user":
            if self.messages[-1].results and "no-user-after-result" in self._profile.demands:
                self.messages.append(Message("assistant", (TextPart(wording.NO_ANSWER),)))
            self._add_user(prompt[0])
            prompt = prompt[1:]
        self.messages += prompt

    def waiting_calls(self) -> list[Call]:
        """Those at which an earlier run paused."""
        waiting = {each.call_id for message in self.messages for each in _waiting_in(message)}
        return [call for each in self.messages for call in each.calls if call.id in waiting]

    def end_waiting(self, results: Mapping[str | None, CallResult]) -> None:
        for place, message in enumerate(self.messages):
            if waiting := _waiting_in(message):
                self.resumed_at = self.resumed_at or place - 1
                new = {id(each): _result(each.call_id, each.name, results) for each in waiting}
                parts = (new.get(id(part), part) for part in message.parts)
                self.messages[place] = replace(message, parts=tuple(parts))

    def _add_user(self, message: Message) -> None:
        if (last := self.messages[-1]).role != "user":
            self.messages.append(message)
            return
        # Some servers refuse two in a row.
        first, *rest = message.parts or (TextPart(""),)
        first = replace(first, text=f"\n\n{first.text}") if isinstance(first, TextPart) else first
        self.messages[-1] = replace(last, parts=(*last.parts, first, *rest))

    def _add_messages(self, said: tuple[Part, ...], results: list[Result]) -> None:
        most = 1 if "one-call" in self._profile.demands else len(results) + 1
        places = [place for place, part in enumerate(said) if isinstance(part, Call)]
        for batch, (start, stop) in enumerate(pairwise([0, *places[most::most], len(said)])):
            turn = Message("assistant", said[start:stop])
            answers = Message("tool", tuple(results[batch * most : (batch + 1) * most]))
            self.messages += [message for message in (turn, answers) if message.parts]

    def _legal(self, parts: Sequence[Part]) -> tuple[Part, ...]:
        """`parts` as a server takes them; none where they say nothing."""
        demands = self._profile.demands
        if not any(isinstance(part, TextPart) and part.text.strip() for part in parts):
            if not any(isinstance(part, Call | Opaque) for part in parts):
                return ()
            if not ("reasoning-followed" in demands and any(map(_is_stored, parts))):
                parts = [part for part in parts if not isinstance(part, TextPart) or part.signature]
        elif "text-or-thinking" in demands and any(isinstance(part, Call) for part in parts):
            parts = [part for part in parts if not isinstance(part, Reasoning)]
        if "calls-last" in demands:
            parts = sorted(parts, key=lambda part: isinstance(part, Call))
        return tuple(map(self._legal_part, parts))

    def _legal_part(self, part: Part) -> Part:
        if isinstance(part, TextPart | Reasoning) and "no-channel-headers" in self._profile.demands:
            # With a zero-width joiner it reads the same, but is no token of the chat template.
            text = CHANNEL_HEADER.sub(lambda found: found[0].replace("<", "<\u200d"), part.text)
            part = replace(part, text=text)
        if isinstance(part, TextPart):
            # Strict JSON parsers refuse a lone surrogate, even as an escape.
            return replace(part, text=rejoined(part.text, "replace"))
        if isinstance(part, Call):  # `problem` and `raw` are only there for want of arguments
            name = part.name if self._profile.names.fits(part.name) else "invalid_tool_name"
            return replace(part, name=name, arguments=part.arguments or {}, problem=None, raw=None)
        return part


def _result(id: str | None, name: str | None, results: Mapping[str | None, CallResult]) -> Result:
    result = results.get(id) or CallResult(wording.NOT_RUN)
    return Result(id, name, rejoined(result.text, "replace"), result.is_error, image=result.image)


def _waiting_in(message: Message) -> list[Result]:
    return [each for each in message.results if each.is_error and each.content == wording.WAITING]


def _is_signed(part: Part) -> bool:
    """Whether the server may check that the turn around `part` comes back whole."""
    return bool(getattr(part, "signature", None)) or isinstance(part, Opaque) or _is_stored(part)


def _is_stored(part: Part) -> bool:
    """Whether `part` is an item of reasoning that its server keeps, with what followed it."""
    return isinstance(part, Reasoning) and "id" in part.extra


class Ids:
    """A call is replayed under its own id if that is free and legal, or else a minted one."""

    def __init__(self, accepts: Callable[[str], bool], taken: Iterable[str | None] = ()) -> None:
        self._accepts = accepts
        self._taken = set(taken)
        # Nine letters and digits suit every known server.
        self._minted = (f"call{number:05}" for number in count(1))

    def claim(self, wanted: Sequence[str | None]) -> list[str]:
        """An id for each. Mints last, so that no minted id pushes out one that could stay."""
        kept = [self._take(each) for each in wanted]
        return [each or next(filter(self._take, self._minted)) for each in kept]

    def _take(self, wanted: str | None) -> str | None:
        if not wanted or wanted in self._taken or not self._accepts(wanted):
            return None
        self._taken.add(wanted)
        return wanted


def map_ids(messages: Sequence[Message], accepts: Callable[[str], bool]) -> list[Message]:
    """Give every call of a stored history a legal id of its own, and its result the same.

    A second pass changes nothing. A call with no id keeps none: its dialect pairs by position.
    """
    ids = [call.id for message in messages for call in message.calls if call.id is not None]
    # Replacing one id can free another of its suffix, so go on until nothing changes.
    while (claimed := Ids(accepts).claim(_without_suffixes(ids))) != ids:
        ids = claimed
    fresh = iter(ids)
    unanswered: defaultdict[str | None, deque[str]] = defaultdict(deque)

    def renamed(part: Part) -> Part:
        if isinstance(part, Call) and part.id is not None:
            unanswered[part.id].append(next(fresh))
            return replace(part, id=unanswered[part.id][-1])
        if isinstance(part, Result) and unanswered[part.call_id]:
            return replace(part, call_id=unanswered[part.call_id].popleft())
        return part

    mapped = []
    for message in messages:
        for call in message.calls:  # one that never got its result must not take a later one's
            unanswered.pop(call.id, None)
        mapped.append(replace(message, parts=tuple(map(renamed, message.parts))))
    return mapped


def _without_suffixes(stored: list[str]) -> list[str]:
    bare = [_STORED_SUFFIX.sub("", each) for each in stored]
    uses = Counter(bare)
    return [short if uses[short] == 1 else full for short, full in zip(bare, stored, strict=True)]
