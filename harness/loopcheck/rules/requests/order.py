"""The roles are ones that the server knows, in an order that it takes."""

from collections.abc import Iterator
from itertools import pairwise

from loopcheck.data.conversation import Message
from loopcheck.data.findings import check, rule
from loopcheck.data.text import show
from loopcheck.rules.requests.sent import SentRequest, Violation


@check
def check_roles(sent: SentRequest) -> Iterator[Violation]:
    for index, message in enumerate(sent.messages):
        # A reader keeps a role's own name where it stands for another.
        if (role := message.extra.get("role")) in ("developer", "function"):
            problem = f"the server does not know the role {show(role)}"
            yield Violation("plain-roles", index, problem, message.role, role)


@rule(
    "replay.role-order",
    "the roles come in an order that the server refuses",
    why="Strict servers and chat templates reject the request, although OpenAI would take it.",
    fix="Send one system message, first, and then a user message. Where no user message may "
    "follow a result, put your note in the result.",
    demands="""no-user-after-result no-system-after-model system-first roles-alternate
        user-before-calls user-present messages-present no-assistant-last prefix-last""",
)
def check_neighbours(sent: SentRequest) -> Iterator[Violation]:
    for index, (before, role) in enumerate(pairwise(each.role for each in sent.messages), 1):
        if role == "user" and before == "tool":
            problem = "a user message comes straight after a result"
            yield Violation("no-user-after-result", index, problem, "assistant", role)
        elif role == "system":
            if before in ("assistant", "tool"):
                problem = f"a system message follows the {before} message"
                yield Violation("no-system-after-model", index, problem)
            yield Violation("system-first", index, "a system message may only be first")


@check
def check_alternation(sent: SentRequest) -> Iterator[Violation]:
    """As chat templates count: messages that hold calls or results take no turn."""
    due = "user"
    for index, message in enumerate(sent.messages):
        if message.role in ("system", "tool") or message.calls:
            continue
        if message.role != due:
            problem = "user and assistant messages do not alternate"
            yield Violation("roles-alternate", index, problem, due, message.role)
        due = "assistant" if message.role == "user" else "user"


@check
def check_start(sent: SentRequest) -> Iterator[Violation]:
    for index, message in enumerate(sent.messages):
        if message.role == "user":
            break
        if message.calls:
            yield Violation("user-before-calls", index, "a call comes before any user message")
            break
    if not any(map(_is_query, sent.messages)):
        yield Violation("user-present", "messages", "there is no user message")
    if not sent.messages:
        yield Violation("messages-present", "messages", "there are none")


@check
def check_end(sent: SentRequest) -> Iterator[Violation]:
    for index, message in enumerate(sent.messages):
        if message.role != "assistant":
            continue
        is_last = index == len(sent.messages) - 1
        if message.extra.get("prefix"):
            if index == 0 or not is_last:
                problem = "a prefix must be the last of several messages"
                yield Violation("prefix-last", index, problem)
        elif is_last:
            problem = "the conversation ends with the assistant"
            yield Violation("no-assistant-last", index, problem, "user or tool", "assistant")


def _is_query(message: Message) -> bool:
    """Qwen's templates take a user message in these tags for a result."""
    text = message.text.strip()
    is_result = text.startswith("<tool_response>") and text.endswith("</tool_response>")
    return message.role == "user" and not is_result
