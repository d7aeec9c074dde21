"""Messages and results hold what the server needs, and nothing that it refuses."""

from collections.abc import Iterator

from loopcheck.data.conversation import Part, Reasoning, Result, TextPart
from loopcheck.data.findings import check, rule
from loopcheck.data.text import show
from loopcheck.profiles.profile import CHANNEL_HEADER
from loopcheck.rules.requests.sent import SentRequest, Violation
from loopcheck.wire.dialects.responses.requests import LONGEST_OUTPUT
from loopcheck.wire.shapes import as_list, as_object, as_text


@rule(
    "replay.empty-content",
    "content is empty or null where the server needs some",
    why="One empty reply in the history makes the server reject the rest of the conversation.",
    fix="Leave out empty messages and text blocks, and give every error result some text. Beside "
    "calls, send null or an empty string, whichever the server takes.",
    demands="""content-null content-null-with-calls content-empty-with-calls empty-text-block
        messages-filled assistant-filled errors-filled""",
)
def check_content(sent: SentRequest) -> Iterator[Violation]:
    for index, message in enumerate(sent.messages):
        if message.role == "system" or not all(map(_is_blank, message.parts)):
            continue
        if message.role == "assistant":
            if index == len(sent.messages) - 1:
                continue  # the start of the answer, for the model to go on from
            yield Violation("assistant-filled", index, "there is no text and no call")
        if not (message.parts and sent.dialect.takes_empty_parts):
            yield Violation("messages-filled", index, "the message is empty")


def _is_blank(part: Part) -> bool:
    if isinstance(part, Reasoning):  # such as the filler for a server that requires the field
        return not part.text.strip() and not part.signature
    return isinstance(part, TextPart) and not part.text


@check
def check_results(sent: SentRequest) -> Iterator[Violation]:
    for index, result in sent.parts(Result):
        # Content that came as a list of blocks stays in `extra`.
        blocks = as_list(result.extra.get("content") or result.extra.get("output"))
        if result.is_error and not result.content and not blocks:
            yield Violation("errors-filled", index, "an error result has no content")
        for block in blocks:
            if (kind := as_object(block).get("type", "text")) != "text":
                problem = "a result holds a block that is not text"
                yield Violation("results-text", index, problem, "text", show(kind, 60))
        if not blocks and len(result.content) > LONGEST_OUTPUT:
            sizes = f"at most {LONGEST_OUTPUT:,} characters", f"{len(result.content):,}"
            yield Violation("result-size", index, "a result is too long for one string", *sizes)


@check
def check_channel_headers(sent: SentRequest) -> Iterator[Violation]:
    for index, message in enumerate(sent.messages):
        texts = [part.text for part in message.parts if isinstance(part, TextPart | Reasoning)]
        for text in (*texts, as_text(message.extra.get("thinking"))):
            if message.role == "assistant" and (header := CHANNEL_HEADER.search(text)):
                problem = f"the text holds the chat template's own header {header[0]}"
                yield Violation("no-channel-headers", index, problem)
