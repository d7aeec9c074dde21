"""Says in whose code a cause lies: the framework's, or that of the vendor's SDK under it."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import get_args

from loopcheck.data.findings import CaseResult
from loopcheck.rules.causes.bug import Layer
from loopcheck.rules.causes.suspects import worst_rule

_LAYERS = get_args(Layer)
_JOBS = {"bytes": "reads the stream", "deltas": "joins the deltas", "loop": "runs this loop"}


def where(layer: Layer | None, results: Sequence[CaseResult], subject: str) -> str:
    """Empty where nothing tells. Without a `layer`, only a traceback can."""
    clues = [result.clues for result in results if result.clues]
    if not clues:
        return ""
    sdk, ours = clues[0].sdk, subject if re.fullmatch(r"[\w-]+", subject) else "the loop"
    if ours == sdk or ours == "the loop":
        ours = "the loop or its framework"
    crashes = (each for each in results if worst_rule(each) in ("ending.raised", "ending.crashed"))
    places = Counter(each.clues.place for each in crashes if each.clues and each.clues.place)
    for place, times in places.most_common(1):
        if 2 * times >= len(results):
            in_sdk = sdk and place.startswith(f"{sdk.replace('-', '/')}/")
            share = "" if times == len(results) else f", for {times} of {len(results)}"
            return f"{f'In the {sdk} SDK' if in_sdk else 'Raised'} at {place}{share}."
    if not sdk:
        return f"In {ours}, with no vendor's SDK under it."
    if not layer:
        return ""
    does = "loop" if sdk == subject == "google-genai" else clues[0].sdk_does
    if _LAYERS.index(layer) <= _LAYERS.index(does):
        return f"In the {sdk} SDK, which {_JOBS[layer]}."
    if sdk == "google-genai" and ours != subject:  # whose requests do not show who runs the loop
        return f"In the {sdk} SDK if its automatic function calling is on, or else in {ours}."
    return f"In {ours}, and not in the {sdk} SDK under it, which only {_JOBS[does]}."
