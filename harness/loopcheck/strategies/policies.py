"""Intents under a policy that forces a call, or that limits how much text is held back."""

from collections.abc import Iterable
from typing import Any

from hypothesis import strategies as st
from msgspec.structs import replace

from loopcheck.cassette.schema import Attempt, Cassette, Policy, ToolDef
from loopcheck.cassette.setup import joined
from loopcheck.strategies.intent import intents, texts
from loopcheck.strategies.quirks import checked

PROMISES = ("tool-choice", "hold-limit")
# A loop that looks for calls, reasoning or code in text starts to hold it at one of these.
_OPENERS = ("", "<", "<tool_call>{", "<think>", "[TOOL_CALLS]", "```", '{"name": "', "[", "\n")
_BUSY = Attempt(status=503, headers={"retry-after": "0"})


def promises(
    *, supports: Iterable[str] = PROMISES, tools: Iterable[ToolDef | dict[str, Any]] | None = None
) -> st.SearchStrategy[Cassette]:
    """Cases for any dialect, each about one or more of the capabilities in `supports`."""
    names = checked("capability", supports, PROMISES)
    scripts, said = intents(tools=tools), texts()

    @st.composite
    def promise(draw: st.DrawFn) -> Cassette:
        needs = draw(st.lists(st.sampled_from(names), min_size=1, unique=True))
        case = draw(scripts.filter(lambda each: each.turns[0].calls or "tool-choice" not in needs))
        turns, choice, limit = list(case.turns), None, None
        if "hold-limit" in needs:
            limit = draw(st.sampled_from((64, 16, 200)))
            place = draw(st.integers(0, len(turns) - 1))
            opening = joined(turns[place].say) + draw(st.sampled_from(_OPENERS))
            more = draw(said) + "and on"
            text = opening + more * (3 * limit // len(more) + 1)
            turns[place] = replace(turns[place], say=text, fragment=max(turns[place].fragment, 5))
        if "tool-choice" in needs:
            called = {call.name for call in turns[0].calls}
            choice = draw(st.sampled_from(["required", *(called if len(called) == 1 else ())]))
            if draw(st.integers(0, 3)) == 3:
                turns[0] = replace(_BUSY, retries=(turns[0],))
        return replace(
            case,
            id="generated",
            title=f"Generated, with {' and '.join(needs)}",
            tier="policy",
            needs=tuple(needs),
            about_streaming=limit is not None,
            policy=Policy(tool_choice=choice, hold_limit=limit),
            turns=tuple(turns),
        )

    return promise()
