"""Images in Gemini requests. Models before Gemini 3 refuse one inside a result."""

from loopcheck.data.jsontext import JSONObject
from loopcheck.data.results import Image
from loopcheck.wire.images import ELSEWHERE, ImageForm, decoded, encoded
from loopcheck.wire.shapes import object_at, text_at

_TO_STANDARD = str.maketrans("-_", "+/")  # the server takes both alphabets of base64


def _read(part: JSONObject) -> Image | None:
    if blob := part.get("inlineData") or part.get("inline_data"):
        media_type = text_at(blob, "mimeType") or text_at(blob, "mime_type")
        return decoded(text_at(blob, "data").translate(_TO_STANDARD), media_type)
    return ELSEWHERE if part.get("fileData") or part.get("file_data") else None


def _write(image: Image) -> JSONObject:
    return {"inlineData": {"mimeType": image.media_type, "data": encoded(image)}}


IMAGES = ImageForm(
    _read, _write, lambda result: object_at(result.extra, "functionResponse").get("parts")
)
