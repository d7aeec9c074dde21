"""Images in Chat Completions, where only a user's message may hold one."""

from loopcheck.data.jsontext import JSONObject
from loopcheck.data.results import Image
from loopcheck.wire.images import ImageForm, at_url, data_url
from loopcheck.wire.shapes import text_at


def _read(block: JSONObject) -> Image | None:
    url = text_at(block.get("image_url"), "url")
    return at_url(url) if block.get("type") == "image_url" else None


def _write(image: Image) -> JSONObject:
    return {"type": "image_url", "image_url": {"url": data_url(image)}}


IMAGES = ImageForm(_read, _write, lambda result: result.extra.get("content"))
