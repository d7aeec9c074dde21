"""Anthropic Messages."""

from loopcheck.data.conversation import Request
from loopcheck.data.jsontext import JSON
from loopcheck.wire.dialect import Dialect, Frame
from loopcheck.wire.dialects.anthropic import read_requests, write_requests, writer
from loopcheck.wire.dialects.anthropic.reader import AnthropicReader
from loopcheck.wire.scripts import typed_frame
from loopcheck.wire.shapes import as_object, as_text


class Anthropic(Dialect):
    name = "anthropic-messages"
    base_path = ""
    routes = ("/messages", ":rawPredict", ":streamRawPredict")

    read_request = staticmethod(read_requests.read_request)
    read_messages = staticmethod(read_requests.read_messages)
    write_request = staticmethod(write_requests.write_request)
    write_messages = staticmethod(write_requests.write_messages)
    write_stream = staticmethod(writer.write_stream)
    write_body = staticmethod(writer.write_body)
    write_error = staticmethod(writer.write_error)

    def endpoint(self, request: Request) -> str:
        return "/v1/messages"

    def auth_headers(self, api_key: str) -> dict[str, str]:
        return {"x-api-key": api_key, "anthropic-version": "2023-06-01"}

    def reader(self) -> AnthropicReader:
        return AnthropicReader()

    def frame(self, data: JSON) -> Frame:
        return typed_frame(data)

    def recognises(self, payload: JSON) -> bool:
        fields = as_object(payload)
        kind = as_text(fields.get("type"))
        if kind == "error":  # that of Responses is flat, or else numbered
            return "error" in fields and "sequence_number" not in fields
        return kind == "message" or kind.startswith(("message_", "content_block_"))


DIALECT = Anthropic()
