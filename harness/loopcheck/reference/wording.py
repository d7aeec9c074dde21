"""All that the loop itself says to the model. `{}` is filled in with `str.format`."""

DECLINED = "The user declined this call, so it was not run."
WAITING = "This call has not run. It waits for the user's approval."
NOT_RUN = "The run ended before this call was made."
INTERRUPTED = "The run ended while this call was under way. It may have taken effect."
BUDGET_SPENT = (
    "The budget of tool calls is spent, so no more will be run. Answer with what you have."
)
ANSWER_NOW = "No more tool calls will be run. Answer with what you have."
REPROMPT = "You said that you would use a tool, but made no call. Call it now, or give your answer."
NOT_OFFERED = "The tool {} is not available, so the call was not run."
DUPLICATE = "{} already ran with those arguments, and was not run again. Use its result."
ALREADY_USED = "{} can be used only once and has already run, so it was not run again."
BAD_ARGUMENTS = "The call was not run, because its arguments are invalid: {}"
IMAGE = "The tool returned an image."
TIMED_OUT = "The tool gave no result within {:g} s. It may still take effect."
FAILED = "The tool failed with {}: {}"
NO_ANSWER = "(The run stopped here, with no answer.)"
