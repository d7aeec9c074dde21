"""The conversation that is sent back, kept in a shape that the server's profile accepts."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from loopcheck.data.conversation import (
    Call,
    Message,
    Opaque,
    Part,
    Reasoning,
    Reply,
    Result,
    TextPart,
)
from loopcheck.profiles import Profile
from loopcheck.profiles.profile import CHANNEL_HEADER
from loopcheck.reference import wording
from loopcheck.reference.screening import CallResult

# Strict JSON parsers refuse one, even as an escape.
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class History:
    def __init__(self, messages: Sequence[Message], profile: Profile) -> None:
        self.messages = list(messages)
        # The stored response that can be continued, and how many of the messages it holds.
        self.stored: tuple[str, int] | None = None
        self._profile = profile

    def add_turn(
        self,
        reply: Reply,
        parts: Sequence[Part],
        results: Mapping[str | None, CallResult],  # by id; none for a call that was not reached
        note: str | None = None,
    ) -> None:
        """Add the model's turn as `parts`, a result for each call that stays, and the notes."""
        skipped = {id: result.text for id, result in results.items() if result.skipped}
        if self._profile.user_after_result and not any(map(_is_signed, parts)):
            parts = [part for part in parts if not (isinstance(part, Call) and part.id in skipped)]
            note = "\n".join(dict.fromkeys(filter(None, (*skipped.values(), note))))
        elif note in skipped.values():  # the calls stay, with their notes for results
            note = None
        sent = [self._result(p, results.get(p.id)) for p in parts if isinstance(p, Call)]
        if note and sent and not self._profile.user_after_result:
            sent[-1], note = replace(sent[-1], content=f"{sent[-1].content}\n\n{note}"), None

        said = self._legal(parts)
        # The server's copy will only do if it is the turn that the results answer.
        same = said and said == reply.parts
        self.stored = (reply.id, len(self.messages) + 1) if reply.id and same else None
        self._add_messages(said, sent)
        if note and (last := self.messages[-1]).role == "user":  # some servers refuse two in a row
            self.messages[-1] = replace(last, parts=(*last.parts, TextPart(f"\n\n{note}")))
        elif note:
            self.messages.append(Message("user", (TextPart(note),)))

    def _add_messages(self, said: tuple[Part, ...], results: list[Result]) -> None:
        most = self._profile.max_calls_per_message
        if most is not None and len(results) > most:
            self.stored = None
            places = [place for place, part in enumerate(said) if isinstance(part, Call)]
            for batch, (start, stop) in enumerate(pairwise([0, *places[most::most], len(said)])):
                self._add_messages(said[start:stop], results[batch * most : (batch + 1) * most])
            return
        if said:
            self.messages.append(Message("assistant", said))
        if results:
            self.messages.append(Message("tool", tuple(results)))

    def _legal(self, parts: Sequence[Part]) -> tuple[Part, ...]:
        """`parts` as a server takes them; none where they say nothing."""
        demands = self._profile.demands
        if not any(isinstance(part, TextPart) and part.text.strip() for part in parts):
            if not any(isinstance(part, Call | Opaque) for part in parts):
                return ()
            if not ("reasoning-followed" in demands and any(map(_is_reasoning_item, parts))):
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
            return replace(part, text=_LONE_SURROGATE.sub("\ufffd", part.text))
        if isinstance(part, Call):
            name = self._legal_name(part)
            if part.arguments is None or name != part.name:
                arguments = part.arguments or {}
                return replace(part, name=name, arguments=arguments, problem=None, raw=None)
        return part

    def _legal_name(self, call: Call) -> str:
        return call.name if self._profile.accepts_name(call.name) else "invalid_tool_name"

    def _result(self, call: Call, result: CallResult | None) -> Result:
        result = result or CallResult(wording.NOT_RUN)
        content = _LONE_SURROGATE.sub("\ufffd", result.text)
        return Result(call.id, self._legal_name(call), content, result.is_error)


def _is_signed(part: Part) -> bool:
    """Whether the server may check that the turn around `part` comes back whole."""
    if isinstance(part, Opaque) or _is_reasoning_item(part):
        return True
    return not isinstance(part, Result) and bool(part.signature)


def _is_reasoning_item(part: Part) -> bool:
    """Whether a server that stores items knows what followed `part`."""
    return isinstance(part, Reasoning) and "id" in part.extra
