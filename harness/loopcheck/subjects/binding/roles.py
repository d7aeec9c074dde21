"""The part that each tool plays in a case, and so what a fixed tool needs in order to take it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import msgspec

from loopcheck.cassette.schema import Cassette, ToolDef
from loopcheck.cassette.setup import arguments_by_tool, spec_of, tools_of
from loopcheck.data.errors import NotApplicableError
from loopcheck.data.jsontext import JSON, JSONObject, canonical, dumps, loads
from loopcheck.data.text import name_words
from loopcheck.wire import get_dialect

_PLAIN_TEXT = re.compile(r"\w([\w .,@/-]{0,58}[\w.])?", re.ASCII)
_PLAIN_NAME = re.compile(r"[A-Za-z_]\w{0,39}", re.ASCII)
_MARKUP_WORDS = {"analysis", "commentary"}  # the channels of Harmony, which a loop may strip
_PLAIN_KEYWORDS = {"type", "properties", "required", "description", "title", "additionalProperties"}
_EMPTY_FAULTS = {"arguments-empty", "empty-tool-input"}
_VALUE_FAULTS = ("arguments-", "big-integer", "json-respelt")
_BY_TYPE = {"string": "text", "integer": 1, "number": 1, "boolean": True}


def unbound(reason: str) -> NotApplicableError:
    return NotApplicableError(f"the case does not bind to the loop's tools: {reason}")


@dataclass(frozen=True, eq=False)
class Role:
    case: Cassette
    tool: ToolDef
    calls: list[JSONObject]  # the different arguments that it is given

    @cached_property
    def values(self) -> dict[str, list[JSON]]:
        """By key. A tool that is only spoken of gets a plain one for each parameter."""
        if not self.calls:
            properties = spec_of(self.tool).properties
            return {k: [_BY_TYPE.get(str(s.get("type")), "text")] for k, s in properties.items()}
        keys = dict.fromkeys(chain(*self.calls))
        return {key: _different([call[key] for call in self.calls if key in call]) for key in keys}

    @cached_property
    def telling(self) -> set[str]:
        """The keys whose values, or whose absence, may be what the case is about."""
        if _is_about_its_stream(self.case):  # but some faults show only in certain characters
            texts = {k: [v for v in vs if isinstance(v, str)] for k, vs in self.values.items()}
            return {key for key, values in texts.items() if not all(map(_is_plain, values))}
        # Where nothing else is wrong with a call, its point is where its text is cut.
        is_spelt = not self.case.faults and any(
            call.name == self.tool.name and call.raw is not None and call.run is None
            for attempt in self.case.attempts
            for call in attempt.calls
        )
        return {
            key
            for key, values in self.values.items()
            if self.is_left_out(key)
            or values == [0]
            or any(not _is_plain(v) or (is_spelt and isinstance(v, str)) for v in values)
        }

    def is_left_out(self, key: str) -> bool:
        return any(key not in call for call in self.calls)

    @cached_property
    def needs_no_arguments(self) -> bool:
        """Whether a call without arguments must stay one."""
        case = self.case
        if {} not in self.calls:
            return False
        for attempt in case.attempts:
            is_spelt = not attempt.calls or any(call.raw is not None for call in attempt.calls)
            meant = (attempt.means or attempt).calls
            if is_spelt and any(c.name == self.tool.name and not c.arguments for c in meant):
                return True
        has_other_point = case.faults or case.capabilities or any(t.answers for t in tools_of(case))
        return not (has_other_point and _EMPTY_FAULTS.isdisjoint(case.faults))

    @cached_property
    def keywords(self) -> set[str]:
        """Those of its schema that the case is about."""
        if self.case.faults or self.case.expect.derived:
            return set()
        return set(keywords_in(self.tool.parameters)) - _PLAIN_KEYWORDS

    @cached_property
    def duties(self) -> list[bool]:
        """Two tools can be one only where the case's policy and checks treat them alike."""
        return [self.tool.name in names for names in _lists_of_names(self.case)]

    @property
    def can_share(self) -> bool:
        """Answers that go by the order of different calls cannot be told apart by arguments."""
        return len(self.calls) < 2 or sum(each.when is None for each in self.tool.answers) < 2

    @cached_property
    def has_look_alike(self) -> bool:
        """Whether the case offers a tool only so that its name can be mistaken for this one's."""
        called = arguments_by_tool(self.case)
        idle = (tool.name for tool in tools_of(self.case) if tool.name not in called)
        return bool(self.calls) and any(look_alike(self.tool.name, name) for name in idle)

    @property
    def has_telling_name(self) -> bool:
        words = name_words(self.tool.name)
        if self.case.server_tools and not self.calls:
            return "".join(words) in "".join(name_words(dumps(self.case.server_tools)))
        is_plain = all(map(_PLAIN_NAME.fullmatch, [self.tool.name, *self.values]))
        return not (self.case.faults or (is_plain and _MARKUP_WORDS.isdisjoint(words)))


def roles_in(case: Cassette) -> list[Role]:
    """A tool that is only on offer has none."""
    calls = calls_in(case)
    named = {*calls, *chain(*_lists_of_names(case))}
    idle = [tool for tool in tools_of(case) if tool.name not in named]
    text = dumps(msgspec.to_builtins([case.attempts, case.server_tools])) if idle else ""
    named.update(tool.name for tool in idle if re.search(rf"\b{re.escape(tool.name)}\b", text))
    roles = (Role(case, tool, _different(calls.get(tool.name, []))) for tool in tools_of(case))
    return [r for r in roles if r.tool.name in named or (case.server_tools and r.has_telling_name)]


def calls_in(case: Cassette) -> dict[str, list[JSONObject]]:
    calls = arguments_by_tool(case)
    if case.messages is not None:
        for message in get_dialect(case.dialects[0]).read_messages(case.messages):
            for call in message.calls:
                calls.setdefault(call.name, []).append(call.arguments or {})
    return calls


def look_alike(one: str, other: str) -> bool:
    return one != other and (one in other or other in one)


def keywords_in(schema: JSON) -> Iterator[str]:
    for key, value in schema.items() if isinstance(schema, dict) else ():
        yield key
        is_named = key in ("properties", "$defs", "definitions") and isinstance(value, dict)
        for part in value.values() if is_named else value if isinstance(value, list) else [value]:
            yield from keywords_in(part) if key not in ("default", "examples", "enum") else ()


def is_json(text: str) -> bool:
    try:
        loads(text)
    except ValueError:
        return False
    return True


def _is_about_its_stream(case: Cassette) -> bool:
    """Whether it has faults, of which none has to do with what the arguments hold."""
    of_values = (fault.startswith(_VALUE_FAULTS) for fault in case.faults)
    return case.tier in ("field", "hostile") and bool(case.faults) and not any(of_values)


def _is_plain(value: JSON) -> bool:
    if isinstance(value, str):
        return bool(_PLAIN_TEXT.fullmatch(value)) and not is_json(value)
    return value is True or (type(value) is int and abs(value) < 2**31)


def _lists_of_names(case: Cassette) -> list[tuple[str, ...]]:
    offers = (each for t in case.tasks for each in (t.expect.withdrawn, t.expect.offered))
    policy, lists = case.policy, (names for offer in offers for names in offer.values())
    return [policy.one_shot, policy.approval, (policy.tool_choice or "",), *lists]


def _different(values: list[JSON]) -> list[JSON]:
    return list({canonical(value): value for value in values}.values())
