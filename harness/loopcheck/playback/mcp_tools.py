"""Serves a case's tools over MCP. The official package speaks the protocol, on both transports."""

import asyncio
from base64 import b64encode
from collections.abc import AsyncIterator, Callable, Mapping
from concurrent.futures import Future
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any, cast

import httpx
from mcp import types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager

from loopcheck.data import jsontext, limits
from loopcheck.data.conversation import ToolSpec
from loopcheck.data.jsontext import JSON
from loopcheck.data.results import Image, ToolAnswer
from loopcheck.playback.http import HttpRequest, HttpResponse
from loopcheck.playback.server import HOST
from loopcheck.wire.shapes import object_at

_TICKET = "loopcheck-arguments"


class McpTools:
    """`tools` are the specs to serve, each under the name that `run` knows it by."""

    def __init__(
        self, tools: Mapping[str, ToolSpec], run: Callable[[str, JSON], Future[ToolAnswer]]
    ) -> None:
        self.was_listed = False
        self._tools, self._run = tools, run
        self._set_aside: list[JSON] = []
        self._server: Server[Any] = Server(
            "loopcheck", on_list_tools=self._list, on_call_tool=self._call
        )

    async def over_http(self, request: HttpRequest) -> HttpResponse:
        """No session is kept, so a service may stay connected from one case to the next."""
        manager = StreamableHTTPSessionManager(
            self._server,
            json_response=True,
            stateless=True,
            max_request_body_size=limits.REQUEST_BYTES,
        )
        headers = {k.encode(): v.encode("latin-1") for k, v in request.headers.items()}
        headers.pop(b"content-length", None)
        body = self._with_ticket(request.body)
        asked = httpx.Request(request.method, f"http://{HOST}/mcp", headers=headers, content=body)
        async with manager.run():
            answer = await httpx.ASGITransport(manager.handle_request).handle_async_request(asked)
            content = await answer.aread()
        kept = {k: v for k, v in answer.headers.items() if k != "content-length"}
        return HttpResponse(answer.status_code, kept, [content])

    async def over_stdio(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """The streams are those of a relay, which the program has started as its server."""

        async def lines() -> AsyncIterator[str]:
            with suppress(ConnectionError, ValueError):  # it was killed, or a line is too long
                async for line in reader:
                    yield self._with_ticket(line).decode(errors="replace")

        with closing(writer):
            async with stdio_server(cast(Any, lines()), cast(Any, _Output(writer))) as streams:
                options = self._server.create_initialization_options()
                await self._server.run(streams[0], streams[1], options)

    def _with_ticket(self, message: bytes) -> bytes:
        """Sets a call's arguments aside, since the package's parser refuses some valid JSON."""
        parsed = jsontext.object_or_none(message) or {}
        given = object_at(parsed, "params")
        if parsed.get("method") != "tools/call" or not isinstance(given.get("arguments"), dict):
            return message
        self._set_aside.append(given["arguments"])
        given["arguments"] = {_TICKET: len(self._set_aside) - 1}
        return jsontext.encode(parsed)

    async def _list(self, *_: object) -> types.ListToolsResult:
        self.was_listed = True
        return types.ListToolsResult(tools=list(map(_listed, self._tools.values())))

    async def _call(self, _: object, call: types.CallToolRequestParams) -> types.CallToolResult:
        name = next((key for key, tool in self._tools.items() if tool.name == call.name), None)
        if name is None:
            return _result(ToolAnswer(f"There is no tool named {call.name}.", failed=True))
        given = call.arguments or {}
        arguments = self._set_aside[given[_TICKET]] if _TICKET in given else given
        return _result(await asyncio.wrap_future(self._run(name, arguments)))


@dataclass
class _Output:
    """As much of a text file as the package writes to."""

    writer: asyncio.StreamWriter

    async def write(self, text: str) -> None:
        self.writer.write(text.encode())

    async def flush(self) -> None:
        with suppress(ConnectionError):
            await self.writer.drain()


def _listed(tool: ToolSpec) -> types.Tool:
    schema = tool.parameters | {"type": "object"}  # which MCP demands at the top
    return types.Tool(name=tool.name, description=tool.description, input_schema=schema)


def _result(answer: ToolAnswer) -> types.CallToolResult:
    block: types.ContentBlock = types.TextContent(
        text=answer.text.encode(errors="replace").decode()
    )
    if isinstance(image := answer.value, Image):
        block = types.ImageContent(data=b64encode(image.data).decode(), mime_type=image.media_type)
    return types.CallToolResult(content=[block], is_error=answer.failed)
