"""Puts the fixed tools' names wherever a cassette has its own."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from loopcheck.cassette.schema import Attempt, CallDef, Cassette, HistoryCallDef, ToolDef
from loopcheck.data.conversation import ToolSpec
from loopcheck.subjects.fixed_tools.fitting import Fit

_Call = TypeVar("_Call", CallDef, HistoryCallDef)


class Rewriter:
    def __init__(self, fits: dict[str, Fit]) -> None:
        self._fits = fits

    def cassette(
        self, cassette: Cassette, own: dict[str, ToolDef], fixed: Sequence[ToolSpec]
    ) -> Cassette:
        answers = {
            fit.tool.name: tuple(
                replace(canned, when=canned.when and fit.arguments(canned.when))
                for canned in own[name].answers
            )
            for name, fit in self._fits.items()
        }
        policy, expect = cassette.policy, cassette.expect
        return replace(
            cassette,
            tools=tuple(
                ToolDef(
                    name=tool.name,
                    description=tool.description,
                    parameters=tool.parameters,
                    answers=answers.get(tool.name, ()),
                )
                for tool in fixed
            ),
            history=tuple(
                replace(step, calls=tuple(map(self._call, step.calls))) for step in cassette.history
            ),
            turns=tuple(map(self._attempt, cassette.turns)),
            policy=replace(
                policy, one_shot=self._names(policy.one_shot), approval=self._names(policy.approval)
            ),
            expect=replace(
                expect,
                withdrawn={n: self._names(names) for n, names in expect.withdrawn.items()},
                offered={n: self._names(names) for n, names in expect.offered.items()},
            ),
        )

    def _attempt(self, attempt: Attempt) -> Attempt:
        calls = tuple(map(self._call, attempt.calls))
        return replace(attempt, calls=calls, retries=tuple(map(self._attempt, attempt.retries)))

    def _call(self, call: _Call) -> _Call:
        if (fit := self._fits.get(call.name)) is None:
            return call
        if isinstance(call, CallDef):
            call = replace(call, or_arguments=tuple(map(fit.arguments, call.or_arguments)))
        return replace(call, name=fit.tool.name, arguments=fit.arguments(call.arguments))

    def _names(self, names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(self._fits[name].tool.name if name in self._fits else name for name in names)
