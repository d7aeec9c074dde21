"""The shape of a request's messages: the dialect's defects, and what content may hold."""

from collections.abc import Iterator

from loopcheck.data.conversation import Part, Reasoning, TextPart
from loopcheck.data.defects import DEFECTS
from loopcheck.data.display import clip, printable, show
from loopcheck.profiles.profile import CHANNEL_HEADER
from loopcheck.rules.requests.breach import Breach, Replay, judges
from loopcheck.wire.dialects.responses.requests import LONGEST_OUTPUT
from loopcheck.wire.shapes import as_list, as_object, as_text


@judges(*DEFECTS)
def check_defects(replay: Replay) -> Iterator[Breach]:
    for defect in replay.request.defects:
        if defect.code in replay.profile.demands:
            yield Breach(defect.code, printable(defect.where), printable(clip(defect.message)))


@judges("assistant-filled", "messages-filled")
def check_content(replay: Replay) -> Iterator[Breach]:
    messages = replay.request.messages
    for index, message in enumerate(messages):
        if not all(map(_is_blank, message.parts)):
            continue
        if message.role == "assistant":
            if index == len(messages) - 1:  # the start of the answer, for the model to go on from
                continue
            yield Breach("assistant-filled", replay.place(index), "there is no text and no call")
        # Gemini asks for a part, and takes one that is empty.
        if message.role != "system" and not (message.parts and replay.profile.dialect == "gemini"):
            yield Breach("messages-filled", replay.place(index), "the message is empty")


@judges("errors-filled", "results-text", "result-size")
def check_results(replay: Replay) -> Iterator[Breach]:
    for index, result in replay.results:
        where = replay.place(index)
        # Content that came as a list of blocks stays in `extra`.
        blocks = as_list(result.extra.get("content") or result.extra.get("output"))
        if result.is_error and not result.content and not blocks:
            yield Breach("errors-filled", where, "an error result has no content")
        for block in blocks:
            if (kind := as_object(block).get("type", "text")) != "text":
                problem = "a result holds a block that is not text"
                yield Breach("results-text", where, problem, "text", show(kind, 60))
        if not blocks and len(result.content) > LONGEST_OUTPUT:
            sizes = f"at most {LONGEST_OUTPUT:,} characters", f"{len(result.content):,}"
            yield Breach("result-size", where, "a result is too long for one string", *sizes)


@judges("no-channel-headers")
def check_channel_headers(replay: Replay) -> Iterator[Breach]:
    for index, message in enumerate(replay.request.messages):
        if message.role != "assistant":
            continue
        texts = [part.text for part in message.parts if isinstance(part, TextPart | Reasoning)]
        for text in (*texts, as_text(message.extra.get("thinking"))):
            if header := CHANNEL_HEADER.search(text):
                problem = f"the text holds the chat template's own header {header[0]}"
                yield Breach("no-channel-headers", replay.place(index), problem)


def _is_blank(part: Part) -> bool:
    if isinstance(part, Reasoning):  # such as the filler for a server that requires the field
        return not part.text.strip() and not part.signature
    return isinstance(part, TextPart) and not part.text
