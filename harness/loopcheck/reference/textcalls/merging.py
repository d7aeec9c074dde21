"""Joins the calls that were recovered from a turn's text with those that came as calls."""

from collections.abc import Sequence
from dataclasses import replace

from loopcheck.data.conversation import Call, Part, TextPart
from loopcheck.data.jsontext import canonical


def merge(parts: Sequence[Part], prose: str, recovered: Sequence[Call]) -> tuple[Part, ...]:
    """`parts` with `prose` for their text, and with each call that only the text held."""
    structured = {_key(part) for part in parts if isinstance(part, Call)}
    extra = [call for call in recovered if _key(call) not in structured]
    merged: list[Part] = []
    for part in parts:
        if isinstance(part, TextPart):
            part, prose = replace(part, text=prose), ""
            if not part.text and not part.signature:
                continue
        elif isinstance(part, Call) and part.arguments is None:
            # A server that fails to parse the markup may still send the bare call.
            twin = next((call for call in extra if call.name == part.name), None)
            if twin is not None:
                extra.remove(twin)
                part = replace(part, arguments=twin.arguments, problem=None, raw=None)
        merged.append(part)
    return (*merged, *extra)


def _key(call: Call) -> tuple[str, str]:
    return call.name, canonical(call.arguments)
