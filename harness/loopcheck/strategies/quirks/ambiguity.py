"""Mixes of quirks that have two honest readings. Such a case is hostile, and accepts both."""

from msgspec.structs import replace

from loopcheck.strategies.draft import Turn

_NO_INDEX = {"index-all-zero", "index-missing"}
_NO_ID = {"id-missing", "id-duplicated"}


def accept_other_readings(turn: Turn) -> None:
    calls, quirks = turn.script.calls, turn.quirks
    # Nothing marks where one call ends: they can be read as one, with broken arguments.
    if len(calls) > 1 and quirks & _NO_INDEX and quirks & _NO_ID:
        turn.excuse_calls()
        turn.case.raise_tier("hostile")
    # A name, with no id, after arguments that are whole can be read as one more call.
    if quirks >= {"id-missing", "header-repeated"}:
        if "arguments-resent" in quirks:
            others = [replace(call, run="may") for call in calls]
        elif "arguments-placeholder" in quirks:
            others = [replace(call, arguments={}, run="may") for call in calls if call.arguments]
        else:
            return
        turn.change(calls=(*turn.script.calls, *others))
        turn.case.raise_tier("hostile")
