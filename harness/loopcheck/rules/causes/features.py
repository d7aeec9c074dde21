"""The known bugs in the features that a loop may promise."""

from loopcheck.rules.causes.bug import Bug

FEATURE_BUGS = (
    Bug(
        "healing",
        "Calls that the model wrote as text are healed wrongly",
        "A call is lost, a quoted example runs as a call, or the user sees raw markup.",
        "Heal only whole markup that names an offered tool and stands outside quoted code. Run it "
        "once, and neither show nor replay it as text.",
        triggers="healing leaked-markup unmarked-call",
        rules="text.markup",
    ),
    Bug(
        "dedupe",
        "Repeated calls are not skipped as promised",
        "A side effect happens twice, or a call that differs is skipped.",
        "Skip a call only if one with the same name and parsed arguments has succeeded, also "
        "earlier in the same turn, and tell the model.",
        triggers="dedupe same-call-twice",
    ),
    Bug(
        "cancel",
        "The loop goes on after the user has stopped it",
        "The user pressed stop to prevent what comes next, and it happens all the same.",
        "Check `task.cancel` at the start, before each request and before each tool.",
        triggers="cancel",
        only="execution.forbidden policy.requests",
        rules="policy.cancel-ignored",
    ),
    Bug(
        "limits",
        "A limit on tool calls is not kept",
        "Tools run more often than the application allows.",
        "Check the budget and the one-shot tools before each call, also within a turn, and "
        "withdraw a tool that is used up.",
        triggers="budget one-shot",
    ),
)
