"""Every quirk, in the order in which a mix of them is applied: script first, then the wire."""

from collections.abc import Mapping

from loopcheck.strategies.quirks import chat, conversation, damage, events, lines, response, text
from loopcheck.strategies.quirks.quirk import Quirk as Quirk

QUIRKS: Mapping[str, Quirk] = {
    name.replace("_", "-"): quirk.known_as(name.replace("_", "-"))
    for module in (conversation, text, response, chat, events, lines, damage)
    for name, quirk in vars(module).items()
    if isinstance(quirk, Quirk)
}
