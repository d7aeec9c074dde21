"""OpenAI Chat Completions, and the many servers that imitate it."""

from loopcheck.data.conversation import Request
from loopcheck.data.jsontext import JSON
from loopcheck.wire.dialect import Dialect, Frame
from loopcheck.wire.dialects.chat import read_requests, write_requests, writer
from loopcheck.wire.dialects.chat.fast import FastChatReader
from loopcheck.wire.reader import DONE
from loopcheck.wire.shapes import as_object, as_text


class Chat(Dialect):
    name = "openai-chat"
    base_path = "/v1"
    routes = ("/chat/completions", "/chat")

    read_request = staticmethod(read_requests.read_request)
    read_messages = staticmethod(read_requests.read_messages)
    write_request = staticmethod(write_requests.write_request)
    write_messages = staticmethod(write_requests.write_messages)
    write_stream = staticmethod(writer.write_stream)
    write_body = staticmethod(writer.write_body)
    write_error = staticmethod(writer.write_error)
    delta_frame = staticmethod(writer.delta_frame)

    def endpoint(self, request: Request) -> str:
        return "/chat/completions"

    def reader(self) -> FastChatReader:
        return FastChatReader()

    def frame(self, data: JSON) -> Frame:
        return Frame(data, role="done" if data == DONE else "other")

    def recognises(self, payload: JSON) -> bool:
        fields = as_object(payload)
        return "choices" in fields or as_text(fields.get("object")).startswith("chat.completion")


DIALECT = Chat()
