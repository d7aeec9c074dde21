"""Images in Responses requests."""

from loopcheck.data.jsontext import JSONObject
from loopcheck.data.results import Image
from loopcheck.wire.images import ELSEWHERE, ImageForm, at_url, data_url
from loopcheck.wire.shapes import text_at


def _read(block: JSONObject) -> Image | None:
    if block.get("type") != "input_image":
        return None
    return ELSEWHERE if text_at(block, "file_id") else at_url(text_at(block, "image_url"))


def _write(image: Image) -> JSONObject:
    return {"type": "input_image", "image_url": data_url(image), "detail": "auto"}


IMAGES = ImageForm(_read, _write, lambda result: result.extra.get("output"), "output", "input_text")
