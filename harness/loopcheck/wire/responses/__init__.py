"""OpenAI Responses."""

from loopcheck.data.conversation import Request
from loopcheck.data.errors import NotApplicableError
from loopcheck.data.jsontext import JSON
from loopcheck.data.names import DialectName
from loopcheck.data.reply import Reply
from loopcheck.wire.chat.writer import write_error
from loopcheck.wire.dialect import Dialect, Frame
from loopcheck.wire.reader import read_all
from loopcheck.wire.requests import route
from loopcheck.wire.responses import read_requests, write_requests, writer
from loopcheck.wire.responses.reader import ResponsesReader
from loopcheck.wire.scripts import typed_frame
from loopcheck.wire.shapes import as_object, as_text


class Responses:
    name: DialectName = "openai-responses"
    base_path = "/v1"

    read_request = staticmethod(read_requests.read_request)
    read_messages = staticmethod(read_requests.read_messages)
    write_request = staticmethod(write_requests.write_request)
    write_messages = staticmethod(write_requests.write_messages)
    write_stream = staticmethod(writer.write_stream)
    write_body = staticmethod(writer.write_body)
    write_error = staticmethod(write_error)

    def endpoint(self, request: Request) -> str:
        return "/responses"

    def auth_headers(self, api_key: str) -> dict[str, str]:
        return {"authorization": f"Bearer {api_key}"}

    def reader(self) -> ResponsesReader:
        return ResponsesReader()

    def read_body(self, body: bytes) -> Reply:
        return read_all(self.reader(), body)

    def serves(self, path: str) -> bool:
        return route(path).endswith("/responses")

    def frame(self, data: JSON) -> Frame:
        return typed_frame(data)

    def delta_frame(self, delta: JSON, finish: JSON) -> Frame:
        raise NotApplicableError(f"{self.name} has no `delta:` shorthand; write `data:`")

    def recognises(self, payload: JSON) -> bool:
        fields = as_object(payload)
        kind = as_text(fields.get("type"))
        if kind == "error":
            return "sequence_number" in fields
        return kind.startswith("response.") or fields.get("object") == "response"


DIALECT: Dialect = Responses()
