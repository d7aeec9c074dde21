"""Rewrites a case for a loop whose tools are fixed.

The case's own tool names and argument keys are its placeholders. They change wherever they stand,
and a plain value changes as far as its new parameter demands. Where that cannot be done without
losing what the case is about, it does not bind.
"""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from msgspec import convert
from msgspec.structs import replace

from loopcheck.cassette.schema import (
    AnswerDef,
    Cassette,
    Expect,
    FieldDef,
    HistoryCallDef,
    HistoryDef,
    TaskDef,
    ToolDef,
)
from loopcheck.cassette.setup import tools_of
from loopcheck.data.conversation import ToolSpec
from loopcheck.data.errors import NotApplicableError
from loopcheck.data.jsontext import canonical
from loopcheck.subjects.binding.casting import Cast, casts
from loopcheck.subjects.binding.fits import Fit
from loopcheck.subjects.binding.literal import rewritten
from loopcheck.subjects.binding.own_schemas import on_own_schema
from loopcheck.subjects.binding.roles import Role, calls_in, roles_in, unbound
from loopcheck.subjects.binding.texts import Rewriter
from loopcheck.subjects.binding.turns import bound_attempt
from loopcheck.wire import get_dialect

_Task = TypeVar("_Task", Cassette, TaskDef)
_MOST_TRIES = 6
_NAMING_POLICIES = ("one_shot", "approval", "tool_choice")


def bind(cassette: Cassette, fixed: Sequence[ToolSpec]) -> Cassette:
    """`cassette` with `fixed` as its tools. A `NotApplicableError` says why it cannot be."""
    try:
        return _best(cassette, fixed)
    except NotApplicableError:
        if other := on_own_schema(cassette, fixed):
            return _best(other, fixed)
        raise


def _best(cassette: Cassette, fixed: Sequence[ToolSpec]) -> Cassette:
    own = {tool.name for tool in tools_of(cassette)}
    if cassette.profile and 0 < len(own) < len(fixed) and own <= set(cassette.policy.one_shot):
        raise unbound("it is about a request that has no tool left to offer")
    reasons = []
    for cast in casts(roles_in(cassette), fixed)[:_MOST_TRIES]:
        try:
            return _bound(cassette, cast, fixed)
        except NotApplicableError as reason:
            reasons.append(reason)
    raise reasons[0]


def _bound(case: Cassette, cast: Cast, fixed: Sequence[ToolSpec]) -> Cassette:
    rewriter = _rewriter(case, cast, fixed)
    tools = {tool.name: convert(tool, ToolDef, from_attributes=True) for tool in fixed}
    for role, fit in cast.items():
        is_shared = sum(other.name == fit.name for other in cast.values()) > 1
        answers = (*tools[fit.name].answers, *_answers(role, rewriter, is_shared))
        tools[fit.name] = replace(tools[fit.name], answers=answers)
    history = (replace(step, calls=tuple(_earlier(step, rewriter))) for step in case.history)
    policy = case.policy
    names = {key: _renamed(getattr(policy, key), rewriter) for key in _NAMING_POLICIES}
    bound = replace(
        _task(case, case, rewriter),
        tools=tuple(tools.values()),
        history=tuple(history),
        messages=case.messages and tuple(rewritten(list(case.messages), rewriter)),
        policy=replace(policy, **names),
        then=tuple(_task(task, case, rewriter) for task in case.then),
    )
    if case.messages and _meant(bound) != _meant(case, rewriter):
        raise unbound("its history would not be the same with other arguments")
    return bound


def _earlier(step: HistoryDef, rewriter: Rewriter) -> Iterator[HistoryCallDef]:
    for call in step.calls:
        arguments = rewriter.arguments(call.name, call.arguments)
        yield replace(call, name=rewriter.name(call.name), arguments=arguments)


def _rewriter(case: Cassette, cast: Cast, fixed: Sequence[ToolSpec]) -> Rewriter:
    calls, taken = calls_in(case), {tool.name for tool in fixed}
    fits = {role.tool.name: fit for role, fit in cast.items()}
    # A tool that the case lacks must stay unknown, even if the loop happens to have that name.
    strangers = {}
    for name in taken - {tool.name for tool in tools_of(case)}:
        other = f"{name}_2"
        while other in taken:
            other += "_2"
        if name in calls:
            fits[name] = Fit(other)
        elif not case.expect.derived:
            strangers[name] = Fit(other)
    return Rewriter(fits, calls, strangers)


def _answers(role: Role, rewriter: Rewriter, is_shared: bool) -> Iterator[AnswerDef]:
    """Where tools share a fixed one, each answer names the calls that it is for."""
    named = {canonical(answer.when) for answer in role.tool.answers}
    others = [call for call in role.calls if canonical(call) not in named]
    for answer in role.tool.answers:
        for when in others if is_shared and answer.when is None else [answer.when]:
            bound = None if when is None else rewriter.arguments(role.tool.name, when)
            yield replace(answer, when=bound, returns=rewriter.value(answer.returns))


def _task(task: _Task, case: Cassette, rewriter: Rewriter) -> _Task:
    dialects = [get_dialect(name) for name in case.dialects]
    turns = tuple(bound_attempt(turn, rewriter, dialects) for turn in task.turns)
    return replace(task, turns=turns, expect=_expect(task.expect, rewriter))


def _expect(expect: Expect, rewriter: Rewriter) -> Expect:
    text = expect.text
    if text is not None:
        text = rewriter.text(text) if isinstance(text, str) else tuple(map(rewriter.text, text))
    requests = {
        number: {key: _renamed(v, rewriter) if "tool" in key else v for key, v in fields.items()}
        for number, fields in expect.requests.items()
    }
    return replace(
        expect,
        text=text,
        hidden=tuple(map(rewriter.text, expect.hidden)),
        withdrawn=_renamed(expect.withdrawn, rewriter),
        offered=_renamed(expect.offered, rewriter),
        requests=requests,
    )


def _renamed(part: Any, rewriter: Rewriter) -> Any:
    """`part` holds nothing but tools' names."""
    match part:
        case str(name) if name in rewriter.fits:
            return rewriter.name(name)
        case tuple():
            return tuple(_renamed(each, rewriter) for each in part)
        case dict():
            return {key: _renamed(each, rewriter) for key, each in part.items()}
        case FieldDef():
            tests = ("equals", "one_of", "none_of", "contains", "lacks")
            return replace(part, **{key: _renamed(getattr(part, key), rewriter) for key in tests})
    return part


def _meant(case: Cassette, rewriter: Rewriter | None = None) -> set[str]:
    calls = [(name, call) for name, each in calls_in(case).items() for call in each]
    if rewriter:
        calls = [(rewriter.name(name), rewriter.arguments(name, call)) for name, call in calls]
    return set(map(canonical, calls))
