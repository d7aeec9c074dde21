"""A cassette made ready for one dialect: its tools, starting conversation and turns."""

import math
from bisect import bisect_right
from collections.abc import Container
from functools import cached_property
from itertools import accumulate

from msgspec.structs import replace

from loopcheck.cassette.schema import (
    Attempt,
    CallDef,
    Cassette,
    Deltas,
    HistoryDef,
    MeansDef,
    ToolDef,
)
from loopcheck.data.conversation import Call, Message, Part, Result, TextPart, ToolSpec, Turn
from loopcheck.data.jsontext import JSON, JSONObject, dumps
from loopcheck.data.schemas import TYPE_NAMES
from loopcheck.data.text import rejoined
from loopcheck.profiles import Profile, get_profile
from loopcheck.wire import get_dialect

_SPARE_TURNS = 3
_TURNS_WHEN_ENDLESS = 5
CLOSING_ANSWER = Attempt(say="That is all.")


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


def turn_of(attempt: Attempt, offered: Container[str]) -> Turn:
    means = attempt.means or MeansDef(say=joined(attempt.say), calls=attempt.calls)
    fails = bool(means.fails or attempt.error or attempt.endless or attempt.status >= 400)
    stopped = attempt.finish in ("length", "filtered")
    calls = []
    for position, call in enumerate(means.calls, 1):
        if call.run is not None:
            run = call.run
        elif call.name not in offered or (position == len(means.calls) and _cuts(attempt, call)):
            run = "never"
        else:
            cut = attempt.truncate == "text" or _cuts(attempt, means.calls[-1])
            run = "may" if fails or cut or stopped else "must"
        id = call.id or None
        calls.append(Call(id, call.name, call.arguments, run=run, or_arguments=call.or_arguments))
    return Turn(
        texts=(means.say, *means.or_say),
        calls=tuple(calls),
        fails=fails,
        partial=fails
        or attempt.truncate not in (None, "done")
        or attempt.ending in ("cut", "reset"),
        stopped=stopped,
        token_limit=means.token_limit or (attempt.finish == "length" and not means.calls),
        leaks=means.leaks,
        paused=means.paused,
        endless=attempt.is_endless,
        scripted=attempt.means is None,
        closing=attempt is CLOSING_ANSWER,
    )


def argument_text(call: CallDef) -> Deltas:
    return dumps(call.arguments) if call.raw is None else call.raw


def joined(deltas: Deltas) -> str:
    """The text of `deltas`, with a surrogate pair that two of them share made whole."""
    return deltas if isinstance(deltas, str) else rejoined("".join(deltas))


def _cuts(attempt: Attempt, last_call: CallDef) -> bool:
    if "arguments" in (attempt.truncate, attempt.endless):
        return True
    return attempt.finish == "length" and last_call.raw is not None


def tools_of(cassette: Cassette) -> tuple[ToolDef, ...]:
    """The listed tools, or else one for each name that is called, typed by its arguments."""
    seen = arguments_by_tool(cassette)
    if cassette.tools is not None:
        return tuple(_with_known_names(tool, seen.get(tool.name, [])) for tool in cassette.tools)
    return tuple(ToolDef(name=name, takes=_takes(samples)) for name, samples in seen.items())


def spec_of(tool: ToolDef) -> ToolSpec:
    description = tool.description or f"The {tool.name} tool."
    if tool.parameters is not None:
        return ToolSpec(tool.name, description, tool.parameters)
    takes = tool.takes or {}
    schema: JSONObject = {
        "type": "object",
        "properties": {name: _schema(kind.removesuffix("?")) for name, kind in takes.items()},
    }
    if required := [name for name, kind in takes.items() if not kind.endswith("?")]:
        schema["required"] = required
    return ToolSpec(tool.name, description, schema)


def _with_known_names(tool: ToolDef, samples: list[JSONObject]) -> ToolDef:
    """Name an open tool's parameters, or a framework that reads signatures would drop them."""
    if tool.parameters is None and tool.takes is None:
        return replace(tool, takes=_takes(samples))
    if tool.parameters is None or "properties" in tool.parameters:
        return tool
    names: JSONObject = {name: {} for sample in samples for name in sample}
    return replace(tool, parameters={**tool.parameters, "properties": names})


def arguments_by_tool(cassette: Cassette) -> dict[str, list[JSONObject]]:
    """Every set of arguments that the cassette means, under its tool's name."""
    seen: dict[str, list[JSONObject]] = {}
    for step in cassette.history:
        for earlier in step.calls:
            seen.setdefault(earlier.name, []).append(earlier.arguments)
    for call in (call for each in cassette.attempts for call in (each.means or each).calls):
        seen.setdefault(call.name, []).extend([call.arguments, *call.or_arguments])
    return seen


def _takes(samples: list[JSONObject]) -> dict[str, str]:
    values: dict[str, list[JSON]] = {}
    for sample in samples:
        for name, value in sample.items():
            values.setdefault(name, []).append(value)
    return {
        name: _kind(found) + ("" if len(found) == len(samples) else "?")
        for name, found in values.items()
    }


def _kind(values: list[JSON]) -> str:
    kinds = {TYPE_NAMES.get(type(value), "any") for value in values}
    if kinds == {"integer", "number"}:
        return "number"
    return kinds.pop() if len(kinds) == 1 else "any"


def _schema(kind: str) -> JSONObject:
    if kind == "array":
        return {"type": "array", "items": {}}
    return {} if kind == "any" else {"type": kind}
