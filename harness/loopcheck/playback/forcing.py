"""In a case that forces a call, the model does as `tool_choice` says, whatever its script does."""

from msgspec import UNSET
from msgspec.structs import replace

from loopcheck.cassette.schema import Attempt
from loopcheck.cassette.setup import CLOSING_ANSWER, Setup
from loopcheck.data.conversation import Request
from loopcheck.playback.answer_tool import is_forced


def forced_tools(request: Request) -> set[str]:
    """Those of which the model has to call one. Empty where it is free."""
    if not (request.tool_choice and is_forced(request)):
        return set()
    return {tool.name for tool in request.tools if request.tool_choice.name in (None, tool.name)}


def obeying(setup: Setup, request: Request, turn: int, attempt: Attempt) -> Attempt:
    """It makes the script's call whenever it has no other way out, and at first only if forced."""
    if not setup.cassette.policy.tool_choice or attempt.is_literal:
        return attempt
    if not turn and attempt.calls and not is_forced(request):
        return next((t for t in setup.turns if setup.meant(t).is_answer), CLOSING_ANSWER)
    # A tool of the loop's own may be its way to answer.
    forced = forced_tools(request)
    if forced <= setup.specs.keys() and setup.meant(attempt).is_answer:
        for call in (c for turn in setup.turns for each in turn.attempts for c in each.calls):
            if call.name in forced:
                return Attempt(calls=(replace(call, id=UNSET),))
    return attempt
