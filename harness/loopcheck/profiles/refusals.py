"""How servers word a rejected request: the status and the shape of the body."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from loopcheck.data.jsontext import JSON


@dataclass(frozen=True, slots=True)
class Refusal:
    envelope: Literal["openai", "anthropic", "google", "google-list", "flat", "openrouter"]
    status: int = 400
    type: str = "invalid_request_error"
    code: str | int | None = None
    param: str | None = None
    by_rule: Mapping[str, "Refusal"] = field(default_factory=dict)  # where a rule has its own
    # Where one rule covers faults that the server tells apart: by words in the finding's message.
    by_words: Mapping[str, "Refusal"] = field(default_factory=dict)

    def answer(self, rule: str, message: str) -> tuple[int, JSON]:
        worded = (refusal for words, refusal in self.by_words.items() if words in message)
        refusal = next(worded, self.by_rule.get(rule, self))
        return refusal.status, refusal._body(message)

    def _body(self, message: str) -> JSON:
        fields = {"message": message, "type": self.type, "param": self.param, "code": self.code}
        match self.envelope:
            case "openai":
                return {"error": fields}
            case "flat":
                return {"object": "error", **fields}
            case "openrouter":  # which passes on the error of the server behind it
                wrapper = {"message": "Provider returned error", "code": self.status}
                return {"error": {**wrapper, "metadata": {"raw": message}}}
            case "anthropic":
                return {"type": "error", "error": {"type": self.type, "message": message}}
            case "google" | "google-list":
                body = {"error": {"code": self.status, "message": message, "status": self.type}}
                return body if self.envelope == "google" else [body]


PLAIN = Refusal("openai")
OPENAI_CHAT = Refusal(
    "openai",
    param="messages",
    by_rule={
        "replay.id-format": Refusal("openai", code="string_above_max_length", param="messages"),
        "replay.empty-tool-calls": Refusal("openai", code="empty_array", param="messages"),
        "replay.tool-options": Refusal("openai", param="tools"),
    },
    by_words={
        "`tools` is an empty list": Refusal("openai", code="empty_array", param="tools"),
        "tool_choice: it is set": Refusal("openai", param="tool_choice"),
        "parallel_tool_calls: it is set": Refusal("openai", param="parallel_tool_calls"),
    },
)
OPENAI_RESPONSES = Refusal(
    "openai",
    param="input",
    by_words={
        "not in the server's format": Refusal(
            "openai", code="string_above_max_length", param="input"
        ),
        "with `store: false`": Refusal("openai", status=404, param="input"),
        "not one that the server gave": Refusal("openai", code="invalid_encrypted_content"),
    },
)
ANTHROPIC = Refusal("anthropic")
GEMINI = Refusal("google", type="INVALID_ARGUMENT")
GEMINI_CHAT = Refusal("google-list", type="INVALID_ARGUMENT")
DEEPSEEK = Refusal("openai", code="invalid_request_error")
VLLM = Refusal("openai", type="BadRequestError", code=400)
LLAMA_CPP = Refusal("openai", status=500, type="server_error", code=500)

_BAD_ORDER = Refusal("flat", type="invalid_request_message_order", code="3230")
_BAD_CALL = Refusal("flat", type="invalid_function_call", code="3280")
MISTRAL = Refusal(
    "flat",
    by_rule={
        "replay.unanswered-call": _BAD_ORDER,
        "replay.orphan-result": _BAD_ORDER,
        "replay.duplicate-result": _BAD_ORDER,
        "replay.misplaced-result": _BAD_ORDER,
        "replay.role-order": _BAD_ORDER,
        "replay.empty-id": _BAD_CALL,
        "replay.id-format": _BAD_CALL,
    },
)
