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

# With one quirk of each side, nothing marks where one call ends and the next begins. A loop may
# honestly read two calls, or one with broken or repeated arguments.
_NO_INDEX = {"index-all-zero", "index-missing"}
_NO_ID = {"id-missing", "id-duplicated"}


def blurs_calls(names: set[str]) -> bool:
    """Whether a turn of parallel calls has two honest readings under these quirks."""
    return bool(names & _NO_INDEX and names & _NO_ID)


def named(names: Iterable[str]) -> list[Quirk]:
    wanted = [names] if isinstance(names, str) else list(names)
    for name in wanted:
        if name not in QUIRKS:
            raise LoopcheckError(unknown("quirk", str(name), QUIRKS))
    return [QUIRKS[name] for name in wanted]
