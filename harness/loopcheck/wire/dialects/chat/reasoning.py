"""The four places in which compatible servers put reasoning, and the way back to each.

A `Reasoning` part names its place in `extra["field"]`; with none it is `reasoning_content`.
"""

from loopcheck.data.conversation import Reasoning
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.shapes import as_list, as_object, as_text, present, text_or_none, without

DEFAULT_FIELD = "reasoning_content"
DETAILS = "reasoning_details"
_TEXT_KEYS = {"reasoning.text": "text", "reasoning.summary": "summary"}


def field_of(part: Reasoning) -> str:
    return as_text(part.extra.get("field")) or DEFAULT_FIELD


def format_of(part: Reasoning) -> str:
    """Whose reasoning an entry of `reasoning_details` holds, such as `google-gemini-v1`."""
    return as_text(as_object(part.extra.get("entry")).get("format"))


def in_field(field: str) -> JSONObject:
    return {} if field == DEFAULT_FIELD else {"field": field}


def read_detail(entry: JSONObject) -> Reasoning:
    """One of OpenRouter's `reasoning_details`."""
    text_key, proof_key = _keys(entry)
    extra = {"field": DETAILS, "entry": without(entry, text_key, proof_key)}
    return Reasoning(as_text(entry.get(text_key)), text_or_none(entry.get(proof_key)), extra)


def write_detail(part: Reasoning) -> JSONObject:
    entry = as_object(part.extra.get("entry"))
    text_key, proof_key = _keys(entry)
    text = part.text if part.text or proof_key == "signature" else None
    return {**entry, **present(**{text_key: text, proof_key: part.signature})}


def thinking_text(block: JSONObject) -> str:
    """The text of one of Mistral's `thinking` blocks in `content`."""
    thinking: JSON = block.get("thinking")
    pieces = (as_text(as_object(piece).get("text")) for piece in as_list(thinking))
    return as_text(thinking) or "".join(pieces)


def _keys(entry: JSONObject) -> tuple[str, str]:
    kind = as_text(entry.get("type"))
    return _TEXT_KEYS.get(kind, "text"), "data" if kind == "reasoning.encrypted" else "signature"
