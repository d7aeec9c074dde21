"""What one response means, and so what a loop owes it. Never learnt by running a loop."""

from collections.abc import Container
from dataclasses import dataclass

from msgspec.structs import replace

from loopcheck.cassette.schema import Attempt, CallDef, Deltas, Meaning
from loopcheck.data.text import rejoined


@dataclass(frozen=True, slots=True)
class Intent:
    texts: tuple[str, ...]  # every honest reading, the plainest first
    calls: tuple[CallDef, ...]  # each with `run` filled in
    fails: bool  # the provider reports a failure, or never finishes
    partial: bool  # the wire may carry only the start of the text
    stopped: bool  # the provider ends the turn early, and says so
    token_limit: bool
    leaks: bool
    paused: bool


def intent_of(attempt: Attempt, offered: Container[str]) -> Intent:
    means = attempt.means or Meaning(say=joined(attempt.say), calls=attempt.calls)
    fails = bool(means.fails or attempt.error or attempt.endless or attempt.status >= 400)
    stopped = attempt.finish in ("length", "filtered")
    calls = []
    for position, call in enumerate(means.calls, 1):
        if call.run is not None:
            calls.append(call)
        elif call.name not in offered or (position == len(means.calls) and _cuts(attempt, call)):
            calls.append(replace(call, run="never"))
        else:
            cut = attempt.truncate == "text" or _cuts(attempt, means.calls[-1])
            optional = fails or cut or stopped
            calls.append(replace(call, run="may" if optional else "must"))
    return Intent(
        texts=(means.say, *means.or_say),
        calls=tuple(calls),
        fails=fails,
        partial=fails
        or attempt.truncate not in (None, "done")
        or attempt.ending in ("cut", "reset"),
        stopped=stopped,
        token_limit=means.token_limit or (attempt.finish == "length" and not means.calls),
        leaks=means.leaks,
        paused=means.paused,
    )


def joined(deltas: Deltas) -> str:
    """The text of `deltas`, with a surrogate pair that two of them share made whole."""
    return deltas if isinstance(deltas, str) else rejoined("".join(deltas))


def _cuts(attempt: Attempt, last_call: CallDef) -> bool:
    if "arguments" in (attempt.truncate, attempt.endless):
        return True
    return attempt.finish == "length" and last_call.raw is not None
