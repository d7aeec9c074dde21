"""The known bugs in shortening a conversation."""

from loopcheck.rules.causes.bug import Bug

TRIMMING_BUGS = (
    Bug(
        "trimmed-mid-round",
        "The history is cut in the middle of a round",
        "Once a conversation is long, the server rejects it, or the model misreads its results.",
        "Drop a turn together with its reasoning and all of its results, and start what is left "
        "with a message of the user.",
        triggers="trimming",
        only="""replay.orphan-result replay.unanswered-call replay.misplaced-result
            replay.role-order""",
        rules="trimming.reasoning-parted",
    ),
    Bug(
        "trimmed-too-much",
        "Trimming drops what the model still needs",
        "The model loses its task, its instructions or its results, and does the work again.",
        "Drop nothing until the limit is reached, and then only whole rounds, never a call apart "
        "from its results. Always keep the system prompt, the user's current message and the "
        "latest round.",
        triggers="trimming",
        # A request that has lost the latest round is a retry, so the model makes its calls again.
        only="""replay.call-lost replay.history-lost replay.history-call-lost offer.system-lost
            session.forgotten execution.repeated""",
    ),
    Bug(
        "trimmed-ids",
        "Ids are made from the length of a history that is trimmed",
        "Once the history stops growing, two calls get the same id, and the server rejects them.",
        "Make up ids from a counter that trimming does not reset, or at random.",
        triggers="trimming",
        only="replay.duplicate-id events.duplicate-id",
    ),
)
