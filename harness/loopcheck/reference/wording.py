"""All that the loop itself says to the model."""

from loopcheck.data.display import show

DECLINED = "The user declined this call, so it was not run."
NOT_RUN = "The run ended before this call was made."
INTERRUPTED = "The run ended while this call was under way. It may have taken effect."
BUDGET_SPENT = (
    "The budget of tool calls is spent, so no more will be run. Answer with what you have."
)
ANSWER_NOW = "No more tool calls will be run. Answer with what you have."
REPROMPT = "You said that you would use a tool, but made no call. Call it now, or give your answer."


def not_offered(name: str) -> str:
    return f"The tool {show(name)} is not available, so the call was not run."


def duplicate(name: str) -> str:
    return f"{show(name)} already ran with those arguments, and was not run again. Use its result."


def already_used(name: str) -> str:
    return f"{show(name)} can be used only once and has already run, so it was not run again."


def bad_arguments(problem: str) -> str:
    return f"The call was not run, because its arguments are invalid: {problem}"


def timed_out(seconds: float) -> str:
    return f"The tool gave no result within {seconds:g} s. It may still take effect."


def failed(error: Exception) -> str:
    return f"The tool failed with {type(error).__name__}: {error}"
