"""A cassette made ready for one dialect: its tools, starting conversation and turns."""

import math
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from loopcheck.cassette.schema import Attempt, Cassette, HistoryDef
from loopcheck.cassette.tools import spec_of, tools_of
from loopcheck.cassette.turns import CLOSING_ANSWER, turn_of
from loopcheck.data.conversation import Call, Message, Part, Result, TextPart
from loopcheck.data.jsontext import JSON
from loopcheck.data.turn import Turn
from loopcheck.profiles import Profile, get_profile
from loopcheck.wire import get_dialect

_SPARE_TURNS = 3
_TURNS_WHEN_ENDLESS = 5


class Setup:
    def __init__(self, cassette: Cassette, dialect: str, profile: str | None = None) -> None:
        """The cassette's own profile, being what the case is about, wins over `profile`."""
        self.cassette = cassette
        self.dialect = get_dialect(dialect)
        chosen = cassette.profile
        if isinstance(chosen, dict):
            chosen = chosen.get(self.dialect.name)
        self.profile: Profile = get_profile(chosen or profile or "default", self.dialect.name)
        self.tools = {tool.name: tool for tool in tools_of(cassette)}
        self.specs = {name: spec_of(tool) for name, tool in self.tools.items()}
        self.turns = [turn for turn in cassette.turns if not turn.side]
        plays = (math.inf if turn.times == "forever" else turn.times for turn in self.turns)
        self._ends = list(accumulate(plays))

    @property
    def max_turns(self) -> int:
        if self.cassette.max_turns is not None:
            return self.cassette.max_turns
        scripted = self._ends[-1] if self._ends else 0
        if scripted == math.inf:
            return len(self.turns) - 1 + _TURNS_WHEN_ENDLESS
        return int(scripted) + _SPARE_TURNS

    @property
    def model(self) -> str:
        """Some loops tell the server from the model's name, and replay accordingly."""
        return "loopcheck" if self.profile.name == "default" else f"loopcheck-{self.profile.name}"

    def attempt(self, turn: int, retry: int = 0) -> Attempt:
        """The response to the request of this turn, from 0, once it was sent `retry` times."""
        position = bisect_right(self._ends, turn)
        if position == len(self.turns):
            return CLOSING_ANSWER
        attempts = self.turns[position].attempts
        return attempts[min(retry, len(attempts) - 1)]

    def meant(self, attempt: Attempt) -> Turn:
        return turn_of(attempt, self.tools)

    @cached_property
    def start(self) -> list[Message]:
        """The conversation that the loop is given."""
        if self.cassette.messages is not None:
            return self.dialect.read_messages(self.cassette.messages)
        history = [message for step in self.cassette.history for message in _messages(step)]
        return [*history, Message("user", (TextPart(self.cassette.prompt),))]

    @property
    def messages(self) -> list[JSON]:
        """`start` as the dialect's own JSON."""
        if self.cassette.messages is not None:
            return list(self.cassette.messages)
        return self.dialect.write_messages(self.start, self.profile.style)

    @property
    def prompt(self) -> str:
        said = (message.text for message in reversed(self.start) if message.role == "user")
        return next((text for text in said if text), self.cassette.prompt)


def _messages(step: HistoryDef) -> list[Message]:
    messages = [] if step.user is None else [Message("user", (TextPart(step.user),))]
    parts: list[Part] = [TextPart(step.say)] if step.say else []
    parts += [Call(call.id, call.name, call.arguments) for call in step.calls]
    if parts:
        messages.append(Message("assistant", tuple(parts)))
    if step.calls:
        results = tuple(Result(call.id, call.name, call.result) for call in step.calls)
        messages.append(Message("tool", results))
    return messages
