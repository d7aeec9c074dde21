"""The known bugs that show only past one message, or with tools that do not return."""

from loopcheck.rules.causes.bug import Bug

_RUNS = "execution.lost ending.raised ending.crashed"

CONVERSATION_BUGS = (
    Bug(
        "shared-state",
        "Conversations on one loop share state",
        "One user's words, calls or results end up in another user's conversation.",
        "Keep the history, the calls being assembled, counts and stop flags with each run. Never "
        "keep them on the agent, the client or the module.",
        triggers="concurrent",
        rules="session.mixed",
    ),
    Bug(
        "open-call-stored",
        "A run that stops early leaves a call with no result in the history",
        "The provider refuses every later message of that conversation.",
        "However a run ends, give each stored call that has no result one which says that it was "
        "interrupted, or leave its whole round out.",
        triggers="session",
        only="replay.unanswered-call",
    ),
    Bug(
        "call-not-stored",
        "A result is stored, and its call is not",
        "The provider refuses every later message of that conversation.",
        "Store each message as you add it, and not by its position in the request.",
        triggers="session",
        only="replay.orphan-result",
        unless="trimming",
    ),
    Bug(
        "runs-again",
        "A tool runs again when the conversation goes on",
        "The side effect happens twice: two emails, two payments.",
        "Store each result as its tool returns. On resuming, run only the calls that have none "
        "and had not started.",
        triggers="session",
        only="execution.repeated",
    ),
    Bug(
        "conversation-stuck",
        "A later message of a conversation ends in an error",
        "The user has to start again, and loses the conversation.",
        "Load what you stored in the form that you send. Start each message with a fresh count of "
        "turns, no stop flag, and no call that still lacks a result.",
        triggers="session",
        only=_RUNS,
    ),
    Bug(
        "tool-takes-all",
        "A tool that hangs or cancels itself takes the run with it",
        "The user waits or gets an error, and the results of the other tools are lost.",
        "Give each call a timeout of its own, and catch `CancelledError` unless the run itself is "
        "cancelled. Send an error for that call, and the others' real results.",
        triggers="tool-timeout",
        only=f"{_RUNS} ending.results-unsent replay.wrong-result replay.unanswered-call "
        "replay.call-lost bounds.timeout",
        rules="bounds.tool-timeout",
    ),
)
