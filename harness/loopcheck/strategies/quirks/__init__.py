"""Every quirk, in the order in which a mix of them is applied: script first, then the wire."""

from collections.abc import Iterable, Mapping

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.names import unknown
from loopcheck.strategies.quirks import (
    chat,
    conversation,
    damage,
    events,
    finishes,
    framing,
    spelling,
)
from loopcheck.strategies.quirks.quirk import Quirk

QUIRKS: Mapping[str, Quirk] = {
    quirk.name: quirk
    for module in (conversation, spelling, finishes, chat, events, framing, damage)
    for quirk in module.FAMILY
}


def named(names: Iterable[str]) -> list[Quirk]:
    wanted = [names] if isinstance(names, str) else list(names)
    for name in wanted:
        if name not in QUIRKS:
            raise LoopcheckError(unknown("quirk", str(name), QUIRKS))
    return [QUIRKS[name] for name in wanted]
