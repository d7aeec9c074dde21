"""Whether a recorded response is one that its server could give to the request in hand."""

from contextlib import suppress

from loopcheck.cassette.schema import Attempt
from loopcheck.cassette.setup import Setup
from loopcheck.data.conversation import Request
from loopcheck.data.errors import LimitError
from loopcheck.data.text import to_bytes


def has_other_form(setup: Setup, attempt: Attempt, request: Request) -> bool:
    """A server leaves a response pending only if asked to, and calls a tool as it was offered.

    A case offers every tool as a plain function, although the recorded client may have had a shell.
    """
    if not (setup.cassette.expect.derived and attempt.body and attempt.means):
        return False
    if attempt.means.fails or any(call.run == "never" for call in attempt.means.calls):
        return False  # a script would mend what the recording shows
    recorded = setup.recorded_request(attempt) or Request("", ())
    was_background = recorded.extra.get("background") and not request.extra.get("background")
    now_plain = request.functions - recorded.functions
    if was_background or any(call.name in now_plain for call in attempt.means.calls):
        with suppress(LimitError):
            reply = setup.dialect.read_reply(to_bytes(attempt.body))
            return reply.pending or any(c.name in now_plain and not c.is_plain for c in reply.calls)
    return False
