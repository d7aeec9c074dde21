"""The four places in which compatible servers put reasoning, and the way back to each.

A `Reasoning` part names its place in `extra["field"]`; with none it is `reasoning_content`.
"""

from loopcheck.data.conversation import Reasoning
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.shapes import as_object, joined_text, object_at, only, present, text_at, without

DEFAULT_FIELD = "reasoning_content"
DETAILS = "reasoning_details"
# The keys of the text and of the proof, in entries that do not call them `text` and `signature`.
_KEYS = {"reasoning.summary": ("summary", "signature"), "reasoning.encrypted": ("text", "data")}


def field_of(part: Reasoning) -> str:
    return text_at(part.extra, "field") or DEFAULT_FIELD


def format_of(part: Reasoning) -> str:
    """Whose reasoning an entry of `reasoning_details` holds, such as `google-gemini-v1`."""
    return text_at(part.extra.get("entry"), "format")


def in_field(field: str) -> JSONObject:
    return {} if field == DEFAULT_FIELD else {"field": field}


def read_detail(entry: JSON) -> Reasoning:
    """One of OpenRouter's `reasoning_details`."""
    text_key, proof_key = _KEYS.get(text_at(entry, "type"), ("text", "signature"))
    extra = {"field": DETAILS, "entry": without(as_object(entry), text_key, proof_key)}
    return Reasoning(text_at(entry, text_key), only(str, as_object(entry).get(proof_key)), extra)


def write_detail(part: Reasoning) -> JSONObject:
    entry = object_at(part.extra, "entry")
    text_key, proof_key = _KEYS.get(text_at(entry, "type"), ("text", "signature"))
    text = part.text if part.text or proof_key == "signature" else None
    return entry | present(**{text_key: text, proof_key: part.signature})


def thinking_text(block: JSONObject) -> str:
    """The text of one of Mistral's `thinking` blocks in `content`."""
    return text_at(block, "thinking") or joined_text(block.get("thinking"))


def take_signature(fields: JSONObject) -> str | None:
    """Remove Gemini's signature from the `extra_content` of `fields`, and give it."""
    content = object_at(fields, "extra_content")
    google = object_at(content, "google")
    if not isinstance(signature := google.get("thought_signature"), str):
        return None
    fields["extra_content"] = {**content, "google": without(google, "thought_signature")}
    if len(content) == len(google) == 1:
        del fields["extra_content"]
    return signature
