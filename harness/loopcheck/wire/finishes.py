"""What the words mean with which real servers end a turn, in whichever dialect they come."""

from loopcheck.data.conversation import Finish

# Gateways pass their upstream's word on, so any of these can turn up anywhere.
_WORDS: dict[Finish, str] = {
    "stop": """stop end_turn stop_sequence eos eos_token eot end endoftext stop_word stop_token
        complete completed finished normal finish_reason_stop""",
    "calls": "tool_calls tool_call tool_use function_call function_calls requires_action",
    "length": """length max_tokens max_output_tokens max_length model_length token_limit
        context_length model_context_window_exceeded""",
    "filtered": """content_filter content_filtered refusal safety sensitive recitation blocklist
        prohibited_content spii guardrail_intervened error_toxic""",
    "error": """error failed server_error network_error abort aborted cancelled canceled
        user_cancel timeout time_limit insufficient_system_resource repetition error_limit
        malformed_function_call malformed_tool_use malformed_model_output unexpected_tool_call""",
}
_MEANINGS = {word: finish for finish, words in _WORDS.items() for word in words.split()}


def meaning_of_finish(reason: str) -> Finish | None:
    return _MEANINGS.get(reason.lower().replace("-", "_"))
