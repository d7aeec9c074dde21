"""What the model means to send in one reply, and so what a loop owes it."""

from dataclasses import dataclass

from loopcheck.data.conversation import Call


@dataclass(frozen=True, slots=True)
class Turn:
    """It comes from the cassette, and is never learnt by running a loop."""

    texts: tuple[str, ...] = ("",)  # every honest reading, the plainest first
    calls: tuple[Call, ...] = ()  # each with `run` filled in
    fails: bool = False  # the provider reports a failure, or never finishes
    partial: bool = False  # the wire may carry only the start of the text
    stopped: bool = False  # the provider ends the turn early, and says so
    token_limit: bool = False
    leaks: bool = False  # the text holds call markup
    paused: bool = False  # the provider goes on once the turn is sent back
    endless: bool = False
    scripted: bool = False  # so its text is known to come before its calls
    closing: bool = False  # the cassette has run out, and the player makes an end
