"""Images in Messages requests."""

from loopcheck.data.jsontext import JSONObject
from loopcheck.data.results import Image
from loopcheck.wire.images import ELSEWHERE, ImageForm, decoded, encoded
from loopcheck.wire.shapes import object_at, text_at


def _read(block: JSONObject) -> Image | None:
    source = object_at(block, "source") if block.get("type") == "image" else {}
    if source.get("type") == "base64":
        return decoded(text_at(source, "data"), text_at(source, "media_type"))
    is_elsewhere = text_at(source, "file_id") or text_at(source, "url").startswith("http")
    return ELSEWHERE if is_elsewhere else None


def _write(image: Image) -> JSONObject:
    source = {"type": "base64", "media_type": image.media_type, "data": encoded(image)}
    return {"type": "image", "source": source}


IMAGES = ImageForm(_read, _write, lambda result: result.extra.get("content"), "content")
