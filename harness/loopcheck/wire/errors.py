"""Puts a provider's report of a failure into words, whatever its shape."""

import re

from loopcheck.data import display
from loopcheck.data.jsontext import JSON, JSONObject
from loopcheck.wire.shapes import as_object, as_text

_TITLE = re.compile(r"<title>([^<]+)", re.IGNORECASE)


def reported_error(payload: JSONObject, event_name: str = "") -> str | None:
    """The failure that an event or a body reports, if it reports one."""
    if error := payload.get("error"):
        return describe_error(error)
    if "error" in (event_name, payload.get("type"), payload.get("object")):
        return describe_error(payload)
    return None


def describe_error(error: JSON) -> str:
    fields = as_object(error)
    message = as_text(error) or as_text(fields.get("message")) or display.show(error, 500)
    kinds = (as_text(fields.get(key)) for key in ("code", "status", "type"))
    kind = next((kind for kind in kinds if kind not in ("", "error")), None)
    return f"{message} ({kind})" if kind else message


def describe_failure(body: bytes) -> str:
    """One line on a body that is in no dialect, such as a gateway's error page."""
    text = body[:8192].decode(errors="replace")
    title = _TITLE.search(text)
    words = " ".join((title[1] if title else text).split())
    return display.printable(display.clip(words, 300)) or "an empty body"
