"""Whether a tool end tells the user what its tool returned."""

from loopcheck.data.results import Image
from loopcheck.data.transcript import Conduct, Execution, ToolEnd
from loopcheck.rules.caps import LONG, SOUND_CUTS, cut_in
from loopcheck.rules.matching import holds
from loopcheck.rules.values import form_of
from loopcheck.wire.shapes import json_text


def shows(end: ToolEnd, run: Execution, conduct: Conduct) -> bool:
    """A screen has its own ways to show an image, so anything may stand for one."""
    if isinstance(run.value, Image):
        return True
    if (form := form_of(end.result, run.value)) or len(run.result) <= LONG:
        return form in ("whole", "python")
    others = [each.result for each in conduct.executions]
    texts = (_text(each) for each in conduct.events if isinstance(each, ToolEnd))
    usual = [text for text in texts if any(each and holds(text, each) for each in others)]
    usual += (str(end.id), run.name, json_text(run.arguments))
    return cut_in(_text(end), run.result, others, usual, seen=True) in SOUND_CUTS


def _text(end: ToolEnd) -> str:
    return end.result if isinstance(end.result, str) else json_text(end.result)
