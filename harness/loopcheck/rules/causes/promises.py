"""The known bugs in forcing a call, and in passing a run on to the user."""

from loopcheck.rules.causes.bug import Bug

PROMISE_BUGS = (
    Bug(
        "stays-forced",
        "A forced call stays forced",
        "The model can never answer, and runs the same tool until the turns are spent.",
        "Force only until the model has made the call. From then on, offer all tools and send "
        "`auto` or no `tool_choice`, also if the tool failed.",
        only="ending.raised bounds.max-turns offer.tool-missing",
        proofs="offer.call-forced",
        rules="offer.call-forced",
    ),
    Bug(
        "never-forced",
        "A call that the task forces is left to the model",
        "The model answers from memory, where the application counts on a lookup.",
        "Send the task's `tool_choice` in the dialect's own form with the first request, and "
        "keep it on every retry of that request.",
        rules="policy.not-forced",
    ),
    Bug(
        "text-held",
        "Text reaches the user later than promised",
        "The screen freezes while the model writes, and one stray marker holds up the answer.",
        "Show every turn's text as it arrives. Hold only what may still be markup, and release it "
        "once it is longer than the hold limit.",
        rules="text.held-back",
    ),
    Bug(
        "end-relayed",
        "The provider's end marker or envelope is passed on to the user",
        "A client hangs up after the first tool call, or the user reads `[DONE]` in the answer.",
        "Take the provider's end marker as the end of one reply, and pass on only text and tool "
        "events. Send your own end marker once, when the whole run is over.",
        only="text.damaged events.order",
        proofs="text.wire-syntax",
        rules="text.wire-syntax events.done-early",
    ),
)
