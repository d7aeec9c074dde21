"""Rewrites a case for a loop whose tools are fixed.

Only names change: of tools, and of their parameters. Every value that the case sends is kept, and
a required parameter that it has no value for gets a plain one. Where that cannot be done without
losing what the case is about, it does not bind.
"""

from collections.abc import Sequence
from typing import Any

from msgspec import convert
from msgspec.structs import replace

from loopcheck.cassette.schema import CallDef, Cassette, HistoryCallDef, ToolDef
from loopcheck.cassette.setup import arguments_by_tool, spec_of, tools_of
from loopcheck.data.conversation import ToolSpec
from loopcheck.data.errors import NotApplicableError
from loopcheck.data.jsontext import JSONObject, dumps
from loopcheck.subjects.fixed_tools.fitting import Fit, accepts, fit_to, one_each

_LONGEST_PLAIN_NAME = 40
# The fields of a cassette, at any depth, that lead to a call or to a tool's name.
_WITH_CALLS = ("history", "turns", "retries", "calls")
_WITH_NAMES = ("policy", "one_shot", "approval", "expect", "withdrawn", "offered")


def bind(cassette: Cassette, fixed: Sequence[ToolSpec]) -> Cassette:
    """`cassette` with `fixed` as its tools. A `NotApplicableError` says why it cannot be."""
    own = {tool.name: tool for tool in tools_of(cassette)}
    calls = arguments_by_tool(cassette)
    for tool in fixed:
        if tool.name in calls and tool.name not in own:
            raise _unbound(f"it needs {tool.name} not to be on offer")
    policy, expect = cassette.policy, cassette.expect
    lists = (policy.one_shot, policy.approval, *expect.withdrawn.values(), *expect.offered.values())
    named = {name for names in lists for name in names}
    needed = {name: calls.get(name, []) for name in own if name in calls or name in named}
    fits = {name: _fits(cassette, own[name], needed[name], fixed) for name in needed}
    chosen = one_each({name: [fit.tool.name for fit in fits[name]] for name in fits})
    if chosen is None:
        raise _unbound("it needs more tools than fit its calls")
    fit_of = {n: next(fit for fit in fits[n] if fit.tool.name == chosen[n]) for n in fits}
    tools = {tool.name: convert(tool, ToolDef, from_attributes=True) for tool in fixed}
    for name, fit in fit_of.items():
        answers = (replace(a, when=a.when and fit.arguments(a.when)) for a in own[name].answers)
        tools[fit.tool.name] = replace(tools[fit.tool.name], answers=tuple(answers))
    renamed: Cassette = _renamed(cassette, fit_of)
    return replace(renamed, tools=tuple(tools.values()))


def _renamed(part: Any, fits: dict[str, Fit]) -> Any:
    """A part of a cassette, with the fixed tools' names wherever it has its own."""
    match part:
        case str(name):
            return fits[name].tool.name if name in fits else name
        case tuple():
            return tuple(_renamed(each, fits) for each in part)
        case dict():
            return {key: _renamed(each, fits) for key, each in part.items()}
        case CallDef() | HistoryCallDef() if fit := fits.get(part.name):
            if isinstance(part, CallDef):
                part = replace(part, or_arguments=tuple(map(fit.arguments, part.or_arguments)))
            return replace(part, name=fit.tool.name, arguments=fit.arguments(part.arguments))
    fields = [name for name in part.__struct_fields__ if name in _WITH_CALLS + _WITH_NAMES]
    return replace(part, **{name: _renamed(getattr(part, name), fits) for name in fields})


def _fits(
    cassette: Cassette, tool: ToolDef, calls: list[JSONObject], fixed: Sequence[ToolSpec]
) -> list[Fit]:
    """The ways in which a fixed tool could take the place of `tool`, the best first."""
    for namesake in fixed:
        if namesake.name == tool.name and all(accepts(namesake, call) for call in calls):
            return [Fit(namesake, {}, {})]
    if reason := _why_it_must_stay(cassette, tool, calls):
        raise _unbound(reason)
    raw = any(c.name == tool.name and c.raw is not None for a in cassette.attempts for c in a.calls)
    fits = [fit for other in fixed if (fit := fit_to(other, calls))]
    if not fits:
        raise _unbound("no tool takes the values that it sends")
    if raw and not (fits := [fit for fit in fits if fit.keeps_arguments]):
        raise _unbound("it spells out its arguments' text")
    return sorted(fits, key=lambda fit: (not fit.keeps_arguments, len(fit.filled)))


def _why_it_must_stay(cassette: Cassette, tool: ToolDef, calls: list[JSONObject]) -> str | None:
    if not _is_plain(tool.name) or not all(_is_plain(key) for call in calls for key in call):
        return "it is about an unusual name"
    if not all(accepts(spec_of(tool), call) for call in calls):
        return "it is about arguments that break their schema"
    if cassette.messages is not None and tool.name in dumps(cassette.messages):
        return "its history is literal"
    for attempt in cassette.attempts:
        if attempt.means and any(call.name == tool.name for call in attempt.means.calls):
            return "its calls are literal, not scripted"
        if tool.name in "".join(attempt.say):
            return "its text names a tool"
        if attempt.calls and (attempt.chunks or isinstance(attempt.truncate, int)):
            return "it counts the bytes of its stream"
    return None


def _is_plain(name: str) -> bool:
    return name.isascii() and name.isidentifier() and len(name) <= _LONGEST_PLAIN_NAME


def _unbound(reason: str) -> NotApplicableError:
    return NotApplicableError(f"the case does not bind to the loop's tools: {reason}")
