"""The tools of a recorded run: declared in its requests, and answered in those that follow."""

import re
from collections.abc import Iterator, Sequence

from loopcheck.cassette.schema import AnswerDef, ToolDef
from loopcheck.data.conversation import Call, Result, ToolSpec
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.schemas import misfit, schema_error
from loopcheck.data.transcript import Exchange
from loopcheck.traffic.conversations import LoopRun

_OPEN: JSONObject = {"type": "object"}
# A repeated group, or a row of repeats: what lets a regular expression backtrack for years.
_MAY_BACKTRACK = re.compile(r"\)[*+{]|\A(?:[^*+{]*+[*+{]){5}")


def tools_of_run(run: LoopRun) -> tuple[ToolDef, ...]:
    specs: dict[str, ToolSpec] = {}
    for exchange in run.exchanges:
        for spec in exchange.request.tools:
            specs.setdefault(spec.name, spec)
    answered = [pair for turn in run.turns for pair in _answered(run, turn[-1])]
    # A tool that the client ran is on offer even where no request lists it, as after a search.
    called = [call for call, result in answered if not result.is_error] if specs else _calls(run)
    for call in called:
        specs.setdefault(call.name, ToolSpec(call.name, "", _OPEN))
    answers: dict[str, list[AnswerDef]] = {}
    for call, result in answered:
        content = {"raises" if result.is_error else "returns": result.content}
        answers.setdefault(call.name, []).append(AnswerDef(when=call.arguments, **content))
    return tuple(
        ToolDef(
            name=name,
            description=spec.description,
            parameters=_OPEN if schema_error(spec.parameters) else spec.parameters or _OPEN,
            answers=_simplified(answers.get(name, [])),
        )
        for name, spec in specs.items()
        if name
    )


def misfits(run: LoopRun, tools: Sequence[ToolDef]) -> Iterator[str]:
    """Calls that a sound loop may turn down, although their stream is in order."""
    schemas = {tool.name: tool.parameters or _OPEN for tool in tools}
    for call in _calls(run):
        if call.name not in schemas:
            yield "a call to a tool that is not on offer"
        elif call.arguments is not None and not _fits(call.arguments, schemas[call.name]):
            yield "arguments that do not fit their tool's schema"


def _calls(run: LoopRun) -> list[Call]:
    return [call for exchange in run.exchanges for call in exchange.reply.calls]


def _answered(run: LoopRun, exchange: Exchange) -> Iterator[tuple[Call, Result]]:
    """Clients rewrite and reuse ids, so a result goes to the call that it fits best."""
    calls = [call for call in exchange.reply.calls if call.arguments is not None]
    replayed = list(run.replayed.get(exchange.position, ()))
    for result in run.results.get(exchange.position, ()):
        sent = next((call for call in replayed if call.id == result.call_id), None)
        if sent:
            replayed.remove(sent)
        name = result.name or (sent and sent.name)
        fits = [
            (call.id == result.call_id, bool(sent and call.arguments == sent.arguments), -index)
            for index, call in enumerate(calls)
            if not name or call.name == name
        ]
        if fits:
            yield calls.pop(-max(fits)[-1]), result


def _simplified(answers: list[AnswerDef]) -> tuple[AnswerDef, ...]:
    distinct = {(answer.returns, answer.raises) for answer in answers}
    if len(distinct) == 1:
        return (AnswerDef(returns=answers[0].returns, raises=answers[0].raises),)
    return tuple(answers)


def _fits(arguments: JSONObject, schema: JSONObject) -> bool:
    return schema == _OPEN or misfit(arguments, _tamed(schema)) is None


def _tamed(schema: JSON) -> JSON:
    """`schema` without the patterns that could hang, since a match cannot be given a deadline."""
    if isinstance(schema, list):
        return list(map(_tamed, schema))
    if not isinstance(schema, dict):
        return schema
    tamed = {key: _tamed(value) for key, value in schema.items()}
    if isinstance(pattern := tamed.get("pattern"), str) and _MAY_BACKTRACK.search(pattern):
        del tamed["pattern"]
    by_pattern = tamed.get("patternProperties")
    if isinstance(by_pattern, dict) and any(map(_MAY_BACKTRACK.search, by_pattern)):
        tamed["patternProperties"] = {"^": True}
    return tamed
