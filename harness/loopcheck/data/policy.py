"""The policy that a loop declares it always applies, whatever a case asks for."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Self

import msgspec

from loopcheck.data.errors import LoopcheckError, unknown

_EVERY_TOOL = "*"


class DeclaredPolicy(msgspec.Struct, frozen=True):
    """Each field means what it does in `task.policy`."""

    healing: bool = False
    budget: Annotated[int, msgspec.Meta(ge=1)] | None = None
    dedupe: bool = False
    one_shot: tuple[str, ...] = ()
    reprompt: Annotated[int, msgspec.Meta(ge=0)] = 0
    approval: tuple[str, ...] = ()
    max_messages: Annotated[int, msgspec.Meta(ge=1)] | None = None
    hold_limit: Annotated[int, msgspec.Meta(ge=0)] | None = None

    @classmethod
    def read(cls, given: object, fixed_tools: Iterable[str] | None) -> Self:
        """From what the user wrote, where one name may stand for a list of one."""
        if not isinstance(given, Mapping):
            raise LoopcheckError(
                f'a policy is a dict such as {{"dedupe": True}}, not {given!r:.80}'
            )
        fields = dict(given)
        for key, value in given.items():
            if key not in cls.__struct_fields__:
                raise LoopcheckError(unknown("policy", str(key), cls.__struct_fields__))
            if key in ("one_shot", "approval") and isinstance(value, str):
                fields[key] = [value]
        try:
            policy = msgspec.convert(fields, cls)
        except msgspec.ValidationError as error:
            raise LoopcheckError(f"the loop's policy: {error}") from None
        if fixed_tools is not None:
            known = (*fixed_tools, _EVERY_TOOL)
            if misspelt := [
                each for each in policy.one_shot + policy.approval if each not in known
            ]:
                raise LoopcheckError(f"the loop's policy: {unknown('tool', misspelt[0], known)}")
        return policy

    def gates(self, tool: str) -> bool:
        return tool in self.approval or _EVERY_TOOL in self.approval

    def uses_up(self, tool: str) -> bool:
        return tool in self.one_shot or _EVERY_TOOL in self.one_shot
