"""Gemini's generateContent."""

from urllib.parse import quote

from loopcheck.data.conversation import Request
from loopcheck.data.jsontext import JSON
from loopcheck.wire.dialect import Dialect, Frame
from loopcheck.wire.dialects.gemini import read_requests, write_requests, writer
from loopcheck.wire.dialects.gemini.reader import GeminiReader, is_response
from loopcheck.wire.shapes import as_object


class Gemini(Dialect):
    name = "gemini"
    base_path = ""
    routes = (":streamGenerateContent", ":generateContent")

    read_request = staticmethod(read_requests.read_request)
    read_messages = staticmethod(read_requests.read_messages)
    write_request = staticmethod(write_requests.write_request)
    write_messages = staticmethod(write_requests.write_messages)
    write_stream = staticmethod(writer.write_stream)
    write_body = staticmethod(writer.write_body)
    write_error = staticmethod(writer.write_error)
    delta_frame = staticmethod(writer.delta_frame)

    def endpoint(self, request: Request) -> str:
        model = quote(request.model.removeprefix("models/"), safe="")
        method = "streamGenerateContent?alt=sse" if request.stream else "generateContent"
        return f"/v1beta/models/{model}:{method}"

    def auth_headers(self, api_key: str) -> dict[str, str]:
        return {"x-goog-api-key": api_key}

    def reader(self) -> GeminiReader:
        return GeminiReader()

    def frame(self, data: JSON) -> Frame:
        return Frame(data)

    def recognises(self, payload: JSON) -> bool:
        return is_response(as_object(payload))


DIALECT = Gemini()
