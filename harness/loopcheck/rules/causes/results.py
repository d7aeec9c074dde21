"""The known bugs in sending a result that is no string."""

from loopcheck.rules.causes.bug import Bug

RESULT_BUGS = (
    Bug(
        "result-unserialised",
        "A result that is no string is not sent as the value that it is",
        "The model gets a part of the value or none of it, or the server rejects the request.",
        "Send every JSON value as its JSON text, whatever its type, with its null and empty "
        "members too. In Chat Completions, send an image in a user message after all of the "
        "turn's results.",
        triggers="rich-results",
        only="replay.wrong-result replay.malformed ending.raised ending.crashed",
    ),
)
