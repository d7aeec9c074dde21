"""The request has its dialect's shape. The dialect's reader finds where it has not."""

from collections.abc import Iterator

from loopcheck.data.findings import rule
from loopcheck.data.text import clip, printable
from loopcheck.rules.requests.sent import SentRequest, Violation


@rule(
    "replay.malformed",
    "a message or field does not have the dialect's shape",
    why="The server rejects the request, and every later one that holds the same message.",
    fix="Write the field that the finding names as the dialect has it, such as arguments as text.",
    demands="""malformed unknown-role call-type-missing arguments-not-string result-content
        results-text result-size plain-roles no-channel-headers""",
)
@rule(
    "replay.empty-tool-calls",
    "`tool_calls` is an empty list",
    why="OpenAI rejects it, so one turn without calls ends the conversation.",
    fix="Leave `tool_calls` out of a message that has no calls.",
    demands="empty-tool-calls",
)
def check_defects(sent: SentRequest) -> Iterator[Violation]:
    """A demand that is named like a defect asks for its absence."""
    for defect in sent.request.defects:
        if defect.code in sent.profile.demands:
            yield Violation(defect.code, printable(defect.where), printable(clip(defect.message)))
