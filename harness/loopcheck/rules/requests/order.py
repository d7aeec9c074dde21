"""Which role may follow which."""

from collections.abc import Iterator

from loopcheck.rules.requests.breach import Breach, Replay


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


def check_alternation(replay: Replay) -> Iterator[Breach]:
    """As chat templates count: messages that hold calls or results take no turn."""
    if not replay.profile.alternates:
        return
    due = "user"
    for index, message in enumerate(replay.request.messages):
        if message.role in ("system", "tool") or message.calls:
            continue
        if message.role != due:
            problem = "user and assistant messages do not alternate"
            yield Breach("roles-alternate", replay.place(index), problem, due, message.role)
        due = "assistant" if message.role == "user" else "user"


def check_ends(replay: Replay) -> Iterator[Breach]:
    messages = replay.request.messages
    for index, message in enumerate(messages):
        if message.role == "user":
            break
        if message.calls:
            problem = "a call comes before any user message"
            yield Breach("user-before-calls", replay.place(index), problem)
            break
    if not any(message.role == "user" for message in messages):
        yield Breach("user-present", "messages", "there is no user message")
    if messages and messages[-1].role == "assistant" and not messages[-1].extra.get("prefix"):
        where = replay.place(len(messages) - 1)
        problem = "the conversation ends with the assistant"
        yield Breach("no-assistant-last", where, problem, "user or tool", "assistant")
