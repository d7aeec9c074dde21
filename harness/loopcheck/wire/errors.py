"""Puts a provider's report of a failure into words, whatever its shape."""

import re

from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.data.text import clip, printable, show
from loopcheck.wire.shapes import as_text, text_at


def reported_error(payload: JSONObject, event_name: str = "") -> str | None:
    """The failure that an event or a body reports, if it reports one."""
    if payload.get("error") or "error" in (event_name, payload.get("type"), payload.get("object")):
        return describe_error(payload.get("error") or payload)
    return None


def describe_error(error: JSON) -> str:
    message = as_text(error) or text_at(error, "message") or show(error, 500)
    kinds = (text_at(error, key) for key in ("code", "status", "type"))
    kind = next((kind for kind in kinds if kind not in ("", "error")), None)
    return f"{message} ({kind})" if kind else message


def describe_failure(body: bytes) -> str:
    """One line on a body that is in no dialect, such as a gateway's error page."""
    text = body[:8192].decode(errors="replace")
    title = re.search(r"<title>([^<]+)", text, re.IGNORECASE)
    words = " ".join((title[1] if title else text).split())
    return printable(clip(words, 300)) or "an empty body"
