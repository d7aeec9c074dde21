"""The conversation that is sent back, kept in a shape that the server's profile accepts."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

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
from loopcheck.data.reply import Reply
from loopcheck.profiles import Profile
from loopcheck.profiles.profile import CHANNEL_HEADER
from loopcheck.reference import wording
from loopcheck.reference.events import ToolEnd
from loopcheck.reference.screening import Skipped

Answers = dict[str, ToolEnd | Skipped]  # by call id; a call that the run never reached has none

_STAND_IN_NAME = "invalid_tool_name"
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class Replay:
    def __init__(self, messages: Sequence[Message], profile: Profile) -> None:
        self.messages = list(messages)
        self._profile = profile
        self._stored: tuple[str, int] | None = None  # a response, and how many messages it holds

    def continuation(self) -> tuple[str | None, tuple[Message, ...]]:
        """The stored response to continue, if there is one, and the messages that it lacks."""
        response_id, held = self._stored or (None, 0)
        return response_id, tuple(self.messages[held:])

    def add_turn(
        self, reply: Reply, parts: Sequence[Part], answers: Answers, note: str | None = None
    ) -> None:
        """Add the model's turn as `parts`, a result for each call that stays, and the notes."""
        skipped = {key: each.note for key, each in answers.items() if isinstance(each, Skipped)}
        notes = [*skipped.values(), *([note] if note else [])]
        if self._profile.user_after_result and not any(map(_is_signed, parts)):
            parts = [part for part in parts if not (isinstance(part, Call) and part.id in skipped)]
        else:
            notes = [note] if note and note not in skipped.values() else []
        calls = calls_in(parts)
        results = [self._result(call, answers.get(call.id or "")) for call in calls]
        if notes and results and not self._profile.user_after_result:
            results[-1] = replace(results[-1], content=f"{results[-1].content}\n\n{notes.pop()}")

        said = self._legal(parts)
        # The server's copy will only do if it is the turn that the results answer.
        same = said and said == reply.parts
        self._stored = (reply.id, len(self.messages) + 1) if reply.id and same else None
        self._add_exchange(said, results)
        if notes:
            self._add_note("\n".join(dict.fromkeys(notes)))

    def _add_exchange(self, said: tuple[Part, ...], results: list[Result]) -> None:
        most = self._profile.max_calls_per_message
        if most is not None and len(results) > most:
            self._stored = None
            places = [place for place, part in enumerate(said) if isinstance(part, Call)]
            cuts = [0, *places[most::most], len(said)]
            for batch, (start, stop) in enumerate(pairwise(cuts)):
                self._add_exchange(said[start:stop], results[batch * most : (batch + 1) * most])
            return
        if said:
            self.messages.append(Message("assistant", said))
        if results:
            self.messages.append(Message("tool", tuple(results)))

    def _add_note(self, note: str) -> None:
        last = self.messages[-1]
        if last.role == "user":  # some servers refuse two in a row
            self.messages[-1] = replace(last, parts=(*last.parts, TextPart(f"\n\n{note}")))
        else:
            self.messages.append(Message("user", (TextPart(note),)))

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
            part = replace(part, text=CHANNEL_HEADER.sub(_defused, part.text))
        if isinstance(part, TextPart) and _LONE_SURROGATE.search(part.text):
            return replace(part, text=_well_formed(part.text))
        if isinstance(part, Call) and (
            part.arguments is None or not self._profile.accepts_name(part.name)
        ):
            name, arguments = self._legal_name(part.name), part.arguments or {}
            return replace(part, name=name, arguments=arguments, problem=None, raw=None)
        return part

    def _legal_name(self, name: str) -> str:
        return name if self._profile.accepts_name(name) else _STAND_IN_NAME

    def _result(self, call: Call, answer: ToolEnd | Skipped | None) -> Result:
        if isinstance(answer, ToolEnd):
            content, is_error = answer.result, answer.is_error
        else:
            content, is_error = answer.note if answer else wording.NOT_RUN, True
        return Result(call.id, self._legal_name(call.name), _well_formed(content), is_error)


def _is_signed(part: Part) -> bool:
    """Whether the server may check that the turn around `part` comes back whole."""
    if isinstance(part, Opaque) or _is_reasoning_item(part):
        return True
    return not isinstance(part, Result) and bool(part.signature)


def _is_reasoning_item(part: Part) -> bool:
    """Whether a server that stores items knows what followed `part`."""
    return isinstance(part, Reasoning) and "id" in part.extra


def _defused(header: re.Match[str]) -> str:
    """With a zero-width joiner it reads the same, but is no token of the chat template."""
    return header[0].replace("<", "<\u200d")


def _well_formed(text: str) -> str:
    """Strict JSON parsers refuse a lone surrogate, even as an escape."""
    return text if text.isascii() else _LONE_SURROGATE.sub("\ufffd", text)
