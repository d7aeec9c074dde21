"""A case about a kind of schema that the loop's tools lack is played on one of their own."""

import zlib
from collections.abc import Sequence

from msgspec.structs import replace

from loopcheck.cassette.schema import CallDef, Cassette, ToolDef
from loopcheck.data.conversation import ToolSpec
from loopcheck.subjects.binding.parameters import is_valid, parameters_of
from loopcheck.subjects.binding.roles import roles_in


def on_own_schema(case: Cassette, fixed: Sequence[ToolSpec]) -> Cassette | None:
    """With a call that gives every parameter of a fixed tool. None for any other kind of case."""
    calling = [turn for turn in case.attempts if turn.calls or turn.is_literal]
    has_keywords = any(role.keywords for role in roles_in(case))
    if not (fixed and has_keywords) or case.capabilities or calling != [case.turns[0]]:
        return None
    turn, number = calling[0], zlib.crc32(repr(case.tools).encode())
    tool = fixed[number % len(fixed)]
    known = (each for each in parameters_of(tool) if each.samples)
    arguments = {each.name: each.samples[number // 7 % len(each.samples)] for each in known}
    if turn.means or turn.is_literal or not is_valid(tool.parameters, arguments):
        return None
    call = CallDef(name=tool.name, arguments=arguments)
    return replace(
        case,
        title=f"{tool.name} is offered with its own schema, and called with every parameter",
        why=f"No tool of the loop has what the case is written about: {case.title}.",
        tools=(ToolDef(name=tool.name, parameters=tool.parameters),),
        turns=(replace(turn, calls=(call,)), *case.turns[1:]),
    )
