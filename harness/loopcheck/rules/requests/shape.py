"""The request's own shape: the dialect's defects, empty content and the tool options."""

from collections.abc import Iterator

from loopcheck.data.conversation import Message, Result, TextPart
from loopcheck.data.display import clip, printable
from loopcheck.rules.requests.breach import Breach, Replay

_MOST_TOOLS = 128


def check_defects(replay: Replay) -> Iterator[Breach]:
    for defect in replay.request.defects:
        if defect.code in replay.profile.demands:
            yield Breach(defect.code, printable(defect.where), printable(clip(defect.message)))


def check_content(replay: Replay) -> Iterator[Breach]:
    messages = replay.request.messages
    for index, message in enumerate(messages):
        if any(map(_is_empty_error, message.results)):
            yield Breach("errors-filled", replay.place(index), "an error result has no content")
        if not _is_empty(message):
            continue
        if message.role == "assistant":
            if index == len(messages) - 1:  # the start of the answer, for the model to go on from
                continue
            yield Breach("assistant-filled", replay.place(index), "there is no text and no call")
        # Gemini asks for a part, and takes one that is empty.
        if message.role != "system" and not (message.parts and replay.profile.dialect == "gemini"):
            yield Breach("messages-filled", replay.place(index), "the message is empty")


def _is_empty_error(result: Result) -> bool:
    # Blocks that hold no text, such as images, stay in `extra`.
    return result.is_error and not result.content and not result.extra.get("content")


def _is_empty(message: Message) -> bool:
    return all(isinstance(part, TextPart) and not part.text for part in message.parts)


def check_tool_options(replay: Replay) -> Iterator[Breach]:
    request = replay.request
    # Tools that are not functions stay in `extra`.
    if not request.tools and not request.extra.get("tools"):
        if request.tool_choice is not None:
            yield Breach("options-need-tools", "tool_choice", "it is set, but there are no tools")
        if request.parallel_calls is not None:
            problem = "it is set, but there are no tools"
            yield Breach("options-need-tools", "parallel_tool_calls", problem)
    if len(request.tools) > _MOST_TOOLS:
        expected, actual = f"at most {_MOST_TOOLS}", str(len(request.tools))
        yield Breach("at-most-128-tools", "tools", "there are too many", expected, actual)
    choice = request.tool_choice
    if request.thinking and choice is not None and choice.mode in ("required", "named"):
        problem = "a call is forced while thinking is on"
        yield Breach("no-forced-call-with-thinking", "tool_choice", problem)
