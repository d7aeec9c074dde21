"""Which roles there are, and which may follow which."""

from collections.abc import Iterator

from loopcheck.data.conversation import Message
from loopcheck.data.display import show
from loopcheck.rules.requests.breach import Breach, Replay, judges


@judges("plain-roles")
def check_roles(replay: Replay) -> Iterator[Breach]:
    for index, message in enumerate(replay.request.messages):
        # A reader keeps a role's own name where it stands for another.
        if (role := message.extra.get("role")) in ("developer", "function"):
            problem = f"the server does not know the role {show(role)}"
            yield Breach("plain-roles", replay.place(index), problem, message.role, role)


@judges("no-user-after-result", "no-system-after-model", "system-first")
def check_neighbours(replay: Replay) -> Iterator[Breach]:
    messages = replay.request.messages
    for index in range(1, len(messages)):
        before, role = messages[index - 1].role, messages[index].role
        if role == "user" and before == "tool":
            problem = "a user message comes straight after a result"
            yield Breach("no-user-after-result", replay.place(index), problem, "assistant", role)
        elif role == "system":
            if before in ("assistant", "tool"):
                problem = f"a system message follows the {before} message"
                yield Breach("no-system-after-model", replay.place(index), problem)
            yield Breach("system-first", replay.place(index), "a system message may only be first")


@judges("roles-alternate")
def check_alternation(replay: Replay) -> Iterator[Breach]:
    """As chat templates count: messages that hold calls or results take no turn."""
    due = "user"
    for index, message in enumerate(replay.request.messages):
        if message.role in ("system", "tool") or message.calls:
            continue
        if message.role != due:
            problem = "user and assistant messages do not alternate"
            yield Breach("roles-alternate", replay.place(index), problem, due, message.role)
        due = "assistant" if message.role == "user" else "user"


@judges("user-before-calls", "user-present", "messages-present")
def check_start(replay: Replay) -> Iterator[Breach]:
    messages = replay.request.messages
    for index, message in enumerate(messages):
        if message.role == "user":
            break
        if message.calls:
            problem = "a call comes before any user message"
            yield Breach("user-before-calls", replay.place(index), problem)
            break
    if not any(map(_is_query, messages)):
        yield Breach("user-present", "messages", "there is no user message")
    if not messages:
        yield Breach("messages-present", "messages", "there are none")


@judges("no-assistant-last", "prefix-last")
def check_end(replay: Replay) -> Iterator[Breach]:
    messages = replay.request.messages
    for index, message in enumerate(messages):
        if message.role != "assistant":
            continue
        is_last = index == len(messages) - 1
        if message.extra.get("prefix"):
            if index == 0 or not is_last:
                problem = "a prefix must be the last of several messages"
                yield Breach("prefix-last", replay.place(index), problem)
        elif is_last:
            where, problem = replay.place(index), "the conversation ends with the assistant"
            yield Breach("no-assistant-last", where, problem, "user or tool", "assistant")


def _is_query(message: Message) -> bool:
    """Qwen's templates take a user message in these tags for a result."""
    text = message.text.strip()
    is_result = text.startswith("<tool_response>") and text.endswith("</tool_response>")
    return message.role == "user" and not is_result
