"""OpenAI Responses."""

from loopcheck.data.conversation import Request
from loopcheck.data.jsontext import JSON
from loopcheck.wire.dialect import Dialect, Frame
from loopcheck.wire.dialects.chat.writer import write_error
from loopcheck.wire.dialects.responses import read_requests, write_requests, writer
from loopcheck.wire.dialects.responses.reader import ResponsesReader
from loopcheck.wire.scripts import typed_frame
from loopcheck.wire.shapes import as_object, as_text


class Responses(Dialect):
    name = "openai-responses"
    base_path = "/v1"
    routes = ("/responses",)

    read_request = staticmethod(read_requests.read_request)
    read_messages = staticmethod(read_requests.read_messages)
    write_request = staticmethod(write_requests.write_request)
    write_messages = staticmethod(write_requests.write_messages)
    write_stream = staticmethod(writer.write_stream)
    write_body = staticmethod(writer.write_body)
    write_error = staticmethod(write_error)

    def endpoint(self, request: Request) -> str:
        return "/responses"

    def reader(self) -> ResponsesReader:
        return ResponsesReader()

    def frame(self, data: JSON) -> Frame:
        return typed_frame(data)

    def recognises(self, payload: JSON) -> bool:
        fields = as_object(payload)
        kind = as_text(fields.get("type"))
        if kind == "error":
            return "sequence_number" in fields
        return kind.startswith("response.") or fields.get("object") == "response"


DIALECT = Responses()
