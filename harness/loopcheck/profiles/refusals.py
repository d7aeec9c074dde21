"""How servers word a rejected request: the status and the shape of the body."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from loopcheck.data.findings import Finding
from loopcheck.data.jsontext import JSON

_Envelope = Literal["openai", "anthropic", "google", "google-list", "flat", "openrouter"]


@dataclass(frozen=True)
class Refusal:
    envelope: _Envelope = "openai"
    status: int = 400
    type: str = "invalid_request_error"
    code: str | int | None = None
    param: str | None = None
    # The findings that get another answer: by their field, else their demand, else their rule.
    special: Mapping[str, "Refusal"] = field(default_factory=dict)

    def answer(self, finding: Finding) -> tuple[int, JSON]:
        keys = finding.where, finding.demand, finding.rule
        refusal = next(filter(None, map(self.special.get, keys)), self)
        return refusal.status, refusal._body(finding.message)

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


OPENAI_CHAT = Refusal(
    param="messages",
    special={
        "tool_choice": Refusal(param="tool_choice"),
        "parallel_tool_calls": Refusal(param="parallel_tool_calls"),
        "empty-tools": Refusal(code="empty_array", param="tools"),
        "replay.id-format": Refusal(code="string_above_max_length", param="messages"),
        "replay.empty-tool-calls": Refusal(code="empty_array", param="messages"),
        "replay.tool-options": Refusal(param="tools"),
    },
)
OPENAI_RESPONSES = Refusal(
    param="input",
    special={
        "id-format": Refusal(code="string_above_max_length", param="input"),
        "reasoning-resolvable": Refusal(status=404, param="input"),
        "signatures-intact": Refusal(code="invalid_encrypted_content"),
    },
)
_BAD_ORDER = Refusal("flat", type="invalid_request_message_order", code="3230")
_BAD_CALL = Refusal("flat", type="invalid_function_call", code="3280")
MISTRAL = Refusal(
    "flat",
    special={
        "replay.unanswered-call": _BAD_ORDER,
        "replay.orphan-result": _BAD_ORDER,
        "replay.duplicate-result": _BAD_ORDER,
        "replay.misplaced-result": _BAD_ORDER,
        "replay.role-order": _BAD_ORDER,
        "replay.empty-id": _BAD_CALL,
        "replay.id-format": _BAD_CALL,
    },
)
