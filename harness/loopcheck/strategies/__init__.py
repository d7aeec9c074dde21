"""Hypothesis strategies for cases. docs/reference/fuzzing.md is their manual.

A case is an intent (what the model means) under a mix of quirks (how that reaches the wire).
What a loop owes it comes from the intent alone.
"""

from collections.abc import Iterable
from itertools import combinations
from typing import Any

import hypothesis
from hypothesis import strategies as st
from hypothesis.control import current_build_context

from loopcheck.cassette.save import encode_cassette
from loopcheck.cassette.schema import Attempt, CallDef, Cassette, ToolDef
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.names import DIALECTS
from loopcheck.strategies.intent import arguments, intents, json_values, strings, texts, tool_sets
from loopcheck.strategies.mixes import GENERATED_TIERS, Mix, QuirkUse, mixes
from loopcheck.strategies.policies import promises
from loopcheck.strategies.quirks import QUIRKS, Quirk, checked, quirks_named
from loopcheck.strategies.quirks.script import BRING_A_TOOL
from loopcheck.strategies.results import with_rich_results
from loopcheck.strategies.trimming import with_limits
from loopcheck.strategies.variants import damaged, reframed, splits

__all__ = [
    "QUIRKS",
    "Quirk",
    "arguments",
    "cases",
    "damaged",
    "intents",
    "json_values",
    "promises",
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
    tools: Iterable[ToolDef | dict[str, Any]] | None = None,
    history: bool = False,
    trimming: bool = False,
    rich_results: bool = False,
    intent: st.SearchStrategy[Cassette] | None = None,
) -> st.SearchStrategy[Cassette]:
    """Cassettes in one dialect each, with up to four of `quirks` (by default all) but `without`.

    Both take the names of quirks and of faults. `tools` and `history` are as for `intents`;
    `intent` takes the place of that strategy. With `trimming`, some cases outgrow a limit on
    their messages, and need that capability. So do those whose tools, with `rich_results`, return
    any JSON value or an image.
    """
    if intent is not None and (tools is not None or history):
        raise LoopcheckError("give `intent`, or `tools` and `history`, not both")
    spoken, wanted = checked("dialect", dialects, DIALECTS), checked("tier", tiers, GENERATED_TIERS)
    allowed = quirks_named(QUIRKS if quirks is None else quirks, without)
    if tools is not None or intent is not None:
        allowed = [quirk for quirk in allowed if quirk.name not in BRING_A_TOOL]
    meant = intents(tools=tools, history=history) if intent is None else intent.map(_plain_script)
    meant = with_rich_results(meant) if rich_results else meant
    meant = with_limits(meant) if trimming else meant
    return mixes(meant, spoken, wanted, allowed).map(_noted)


def with_quirks(intent: Cassette, *quirks: str, dialect: str = "openai-chat") -> Cassette:
    """A scripted cassette under the plainest variant of each quirk, or of a fault's first quirk."""
    [spoken] = checked("dialect", dialect, DIALECTS)
    chosen = []
    for name in quirks:
        if not (present := [quirk for quirk in quirks_named(name) if spoken in quirk.dialects]):
            raise LoopcheckError(f"{name} does not exist in {spoken}")
        chosen.append(next((q for q in present if q.suits(intent, spoken)), present[0]))
    for first, second in combinations(chosen, 2):
        if not second.mixes_with(first):
            raise LoopcheckError(f"{second.name} does not mix with {first.name}")
    mix = Mix(_plain_script(intent), spoken, tuple(QuirkUse(quirk.name) for quirk in chosen))
    if unused := [quirk.name for quirk in chosen if quirk.name not in mix.quirks]:
        raise LoopcheckError(f"{unused[0]} fits no turn of the cassette")
    return mix.cassette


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


def _noted(mix: Mix) -> Cassette:
    if current_build_context().is_final:  # only a falsifying example is worth writing out
        hypothesis.note(
            f"As a cassette, for `loopcheck run`:\n{encode_cassette(mix.cassette).decode()}"
        )
    return mix.cassette
