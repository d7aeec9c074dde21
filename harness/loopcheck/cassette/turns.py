"""Works out from a cassette's attempt what the model means by it."""

from collections.abc import Container

from loopcheck.cassette.schema import Attempt, CallDef, Deltas, MeansDef
from loopcheck.data.conversation import Call
from loopcheck.data.jsontext import dumps
from loopcheck.data.text import rejoined
from loopcheck.data.turn import Turn

CLOSING_ANSWER = Attempt(say="That is all.")


def turn_of(attempt: Attempt, offered: Container[str]) -> Turn:
    means = attempt.means or MeansDef(say=joined(attempt.say), calls=attempt.calls)
    fails = bool(means.fails or attempt.error or attempt.endless or attempt.status >= 400)
    stopped = attempt.finish in ("length", "filtered")
    calls = []
    for position, call in enumerate(means.calls, 1):
        if call.run is not None:
            run = call.run
        elif call.name not in offered or (position == len(means.calls) and _cuts(attempt, call)):
            run = "never"
        else:
            cut = attempt.truncate == "text" or _cuts(attempt, means.calls[-1])
            run = "may" if fails or cut or stopped else "must"
        id = call.id or None
        calls.append(Call(id, call.name, call.arguments, run=run, or_arguments=call.or_arguments))
    return Turn(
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
        endless=attempt.is_endless,
        scripted=attempt.means is None,
        closing=attempt is CLOSING_ANSWER,
    )


def argument_text(call: CallDef) -> Deltas:
    return dumps(call.arguments) if call.raw is None else call.raw


def joined(deltas: Deltas) -> str:
    """The text of `deltas`, with a surrogate pair that two of them share made whole."""
    return deltas if isinstance(deltas, str) else rejoined("".join(deltas))


def _cuts(attempt: Attempt, last_call: CallDef) -> bool:
    if "arguments" in (attempt.truncate, attempt.endless):
        return True
    return attempt.finish == "length" and last_call.raw is not None
