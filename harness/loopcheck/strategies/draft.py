"""A case while quirks work on it. A turn stays a script until a quirk asks for its events."""

import copy
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from loopcheck.cassette.schema import Attempt, CallDef, Cassette, EventDef, MeansDef, ToolDef
from loopcheck.cassette.tools import tools_of
from loopcheck.cassette.turns import joined
from loopcheck.data import jsontext
from loopcheck.data.jsontext import JSON
from loopcheck.data.names import TIERS, Tier
from loopcheck.playback.render import render
from loopcheck.playback.script import script_of
from loopcheck.wire import Dialect, Frame
from loopcheck.wire.framing import FrameRole

_DELIVERY = ("gzip", "line_end", "writes", "ending", "truncate")


@dataclass(eq=False)
class Event:
    """An `EventDef` that can be changed, and that knows its part in the turn."""

    role: FrameRole = "other"
    data: JSON = UNSET
    delta: JSON = UNSET
    finish: JSON = UNSET
    raw: str | None = None
    name: str | None = None
    call: int | None = None  # the position of the call that it opens


@dataclass
class Draft:
    cassette: Cassette  # all but the turns
    dialect: Dialect
    turns: list["Turn"] = field(default_factory=list)

    def change(self, **fields: Any) -> None:
        self.cassette = replace(self.cassette, **fields)

    def raise_tier(self, tier: Tier) -> None:
        self.change(tier=max(tier, self.cassette.tier, key=TIERS.index))

    def offer(self, tool: ToolDef) -> None:
        """Put `tool` on offer, in place of any of that name."""
        others = (each for each in tools_of(self.cassette) if each.name != tool.name)
        self.change(tools=(*others, tool))


@dataclass
class Turn:
    case: Draft
    number: int
    script: Attempt
    fails: bool = False  # the provider reports a failure
    failed_first: Attempt | None = None  # played before the turn, which answers its retry
    quirks: set[str] = field(default_factory=set)
    _events: list[Event] | None = None

    def change(self, **fields: Any) -> None:
        self.script = replace(self.script, **fields)

    def change_call(self, position: int, **fields: Any) -> None:
        calls = list(self.script.calls)
        calls[position] = replace(calls[position], **fields)
        self.change(calls=tuple(calls))

    def excuse_calls(self, but: int | None = None) -> None:
        """Let a loop ignore the calls, except that it owes the one at `but` a run or a word."""
        for position in range(len(self.script.calls)):
            self.change_call(position, run="must" if position == but else "may")

    def respell(self, spell: Callable[[CallDef, list[str]], str | list[str]]) -> None:
        """Give each call new text on the wire, made from the call and its fragments so far."""
        for position, scripted in enumerate(script_of(self.script, self.number).calls):
            raw = spell(self.script.calls[position], list(scripted.fragments))
            self.change_call(position, raw=raw if isinstance(raw, str) else tuple(raw))

    @property
    def events(self) -> list[Event]:
        """The stream. From here on, a change to the script changes only what the turn means."""
        if self._events is None:
            frames = self.case.dialect.write_stream(script_of(self.script, self.number))
            self._events = [_event(frame, self.case.dialect) for frame in frames]
            for position, event in enumerate(self.with_role("call")):
                event.call = position
        return self._events

    @events.setter
    def events(self, events: list[Event]) -> None:
        self._events = events

    def with_role(self, *roles: FrameRole) -> list[Event]:
        return [event for event in self.events if event.role in roles]

    def drop(self, unwanted: Callable[[Event], bool]) -> None:
        self.events = [event for event in self.events if not unwanted(event)]

    def insert(self, event: Event, knob: int, *, first: int = 1) -> None:
        """Put `event` somewhere before the turn's finish, with at least `first` before it."""
        self.events.insert(min(first + knob % (self.end + 1), self.end), event)

    @property
    def end(self) -> int:
        """How many events come before the finish reason or the end marker."""
        ends = (n for n, event in enumerate(self.events) if event.role in ("finish", "done"))
        return next(ends, len(self.events))

    def encode(self, event: Event) -> bytes:
        alone = Attempt(events=(_definition(event),), line_end=self.script.line_end)
        return b"".join(s for s in render(alone, self.case.dialect).steps if isinstance(s, bytes))

    def attempt(self) -> Attempt:
        """The turn as a cassette holds it."""
        attempt = self.script
        if self._events is not None:
            means = MeansDef(
                say=joined(attempt.say),
                calls=tuple(replace(call, id=UNSET, raw=None) for call in attempt.calls),
                fails=self.fails,
                token_limit=attempt.finish == "length" and not attempt.calls,
            )
            delivery = {name: getattr(attempt, name) for name in _DELIVERY}
            attempt = Attempt(events=tuple(map(_definition, self._events)), means=means, **delivery)
        if self.failed_first:
            return replace(self.failed_first, retries=(attempt,))
        return attempt


def entries(turn: Turn) -> Iterator[tuple[Event, jsontext.JSONObject]]:
    """In openai-chat: each entry of `tool_calls`, with its event."""
    for event in list(turn.events):
        if isinstance(event.delta, dict):
            yield from ((event, entry) for entry in event.delta.get("tool_calls", ()))


def _event(frame: Frame, dialect: Dialect) -> Event:
    if isinstance(frame.data, dict) and dialect.name == "openai-chat":
        [choice] = frame.data["choices"]
        delta, finish = choice["delta"], choice["finish_reason"]
    elif dialect.name == "gemini":
        [candidate] = frame.data["candidates"]
        delta, finish = candidate["content"].get("parts"), candidate.get("finishReason")
    else:  # frames share parts, and quirks change them one at a time
        return Event(frame.role, copy.deepcopy(frame.data), name=frame.name)
    return Event(frame.role, delta=delta or UNSET, finish=finish or UNSET)


def _definition(event: Event) -> EventDef:
    if event.raw is not None:
        return EventDef(raw=event.raw)
    if event.data is UNSET:
        return EventDef(delta=event.delta, finish=event.finish)
    # As text, an event takes one line of the file however large it is.
    data = event.data if isinstance(event.data, str) else jsontext.dumps(event.data)
    return EventDef(event=event.name, data=data)
