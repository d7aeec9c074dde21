"""Hypothesis strategies for cases. docs/fuzzing.md is their manual.

A case is an intent (what the model means) under a mix of quirks (how that reaches the wire).
What a loop owes it comes from the intent alone.
"""

from collections.abc import Iterable
from typing import Any

import hypothesis
from hypothesis import strategies as st

from loopcheck.cassette.save import dump_cassette
from loopcheck.cassette.schema import Attempt, CallDef, Cassette
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.names import DIALECTS
from loopcheck.strategies.intent import ToolLike, arguments, intents, tool_sets
from loopcheck.strategies.mixes import GENERATED_TIERS, checked, recipes, usable
from loopcheck.strategies.quirks import QUIRKS, named
from loopcheck.strategies.quirks.conversation import BRING_A_TOOL
from loopcheck.strategies.quirks.quirk import Quirk
from loopcheck.strategies.recipe import Recipe, Twist
from loopcheck.strategies.values import json_values, strings, texts
from loopcheck.strategies.variants import damaged, reframed, splits

__all__ = [
    "QUIRKS",
    "Quirk",
    "arguments",
    "cases",
    "damaged",
    "intents",
    "json_values",
    "reframed",
    "settings",
    "splits",
    "strings",
    "texts",
    "tool_sets",
    "with_quirks",
]


def cases(
    *,
    dialects: Iterable[str] = ("openai-chat",),
    tiers: Iterable[str] = GENERATED_TIERS,
    quirks: Iterable[str] | None = None,
    without: Iterable[str] = (),
    tools: Iterable[ToolLike] | None = None,
    history: bool = False,
    intent: st.SearchStrategy[Cassette] | None = None,
) -> st.SearchStrategy[Cassette]:
    """Cassettes in one dialect each, with up to four of `quirks` (by default all) but `without`.

    `tools` and `history` are as for `intents`; `intent` takes the place of that strategy.
    """
    if intent is not None and (tools is not None or history):
        raise LoopcheckError("give `intent`, or `tools` and `history`, not both")
    spoken, wanted = checked("dialect", dialects, DIALECTS), checked("tier", tiers, GENERATED_TIERS)
    allowed = usable(spoken, wanted, quirks, without)
    if tools is not None or intent is not None:
        allowed = [quirk for quirk in allowed if quirk.name not in BRING_A_TOOL]
    meant = intents(tools=tools, history=history) if intent is None else intent.map(_plain_script)
    return _noted(recipes(meant, spoken, wanted, allowed))


def with_quirks(intent: Cassette, *quirks: str, dialect: str = "openai-chat") -> Cassette:
    """A scripted cassette under the plainest variant of each quirk."""
    [spoken] = checked("dialect", dialect, DIALECTS)
    mix = named(quirks)
    for position, quirk in enumerate(mix):
        if spoken not in quirk.dialects:
            raise LoopcheckError(f"{quirk.name} does not exist in {spoken}")
        if clash := next((other for other in mix[:position] if not quirk.mixes_with(other)), None):
            raise LoopcheckError(f"{quirk.name} does not mix with {clash.name}")
    recipe = Recipe(_plain_script(intent), spoken, tuple(map(Twist, quirks)))
    if unused := [name for name in quirks if name not in recipe.quirks]:
        raise LoopcheckError(f"{unused[0]} fits no turn of the cassette")
    return recipe.cassette


def settings(**changes: Any) -> hypothesis.settings:
    """Hypothesis settings with no deadline: a loop's time is judged by the case's own timeout."""
    checks = hypothesis.HealthCheck  # `loopcheck.check` filters out each case that is skipped
    quiet = {*hypothesis.settings().suppress_health_check, checks.too_slow, checks.filter_too_much}
    defaults: dict[str, Any] = {"deadline": None, "suppress_health_check": list(quiet)}
    return hypothesis.settings(**(defaults | changes))


def _plain_script(intent: Cassette) -> Cassette:
    for turn in intent.turns:
        calls = tuple(CallDef(name=call.name, arguments=call.arguments) for call in turn.calls)
        plain = Attempt(say=turn.say, calls=calls, fragment=turn.fragment)
        if turn != plain or not (turn.say or turn.calls) or intent.tier != "spec":
            raise LoopcheckError(
                "an intent is a `spec` case whose turns have only `say`, `calls` and `fragment`; "
                "use `reframed` or `damaged` on other cassettes"
            )
    return intent


class _AsYaml:
    """Written out only when Hypothesis shows it, which is beside a falsifying example."""

    def __init__(self, cassette: Cassette) -> None:
        self._cassette = cassette

    def __repr__(self) -> str:
        return f"As a cassette, for `loopcheck run`:\n{dump_cassette(self._cassette)}"


@st.composite
def _noted(draw: st.DrawFn, source: st.SearchStrategy[Recipe]) -> Cassette:
    cassette = draw(source).cassette
    hypothesis.note(_AsYaml(cassette))
    return cassette
