"""An in-process provider for the reference loop's tests, which notes requests and open streams."""

import asyncio
import json
from contextlib import aclosing

import httpx

from loopcheck.data.conversation import Call
from loopcheck.reference import Loop, Options, Provider, Retries, Text, Tool, TurnEnd
from loopcheck.wire import Script, get_dialect
from support.chunks import event as chat  # noqa: F401 (the tests import it from here)
from support.streams import written_events

HANG = object()  # as a chunk: nothing more ever comes


def call(name, arguments=None, id="call_1"):
    text = arguments if isinstance(arguments, str) else json.dumps(arguments or {})
    return Call(id, name, fragments=[text])


def calls(*scripted, **rest):
    return Script(calls=scripted, finish="calls", **rest)


def say(*deltas, **rest):
    return Script(text=deltas, **rest)


def chunks(script, dialect="openai-chat"):
    return written_events(dialect, script)


class Stream(httpx.AsyncByteStream):
    """Yields bytes, raises exceptions, calls functions, and waits for ever at `HANG`."""

    def __init__(self, steps):
        self.steps = iter(steps)
        self.closed = False

    def __aiter__(self):
        return self

    async def __anext__(self):
        for _ in range(2):  # as on a network, each step arrives after the last was handled
            await asyncio.sleep(0)
        for step in self.steps:
            if isinstance(step, bytes):
                return step
            if isinstance(step, Exception):
                raise step
            if step is HANG:
                await asyncio.Event().wait()
            step()
        raise StopAsyncIteration

    async def aclose(self):
        self.closed = True


class Model(httpx.AsyncBaseTransport):
    """Answers with each turn in order, then with the last again.

    A turn is a script, the steps of a `Stream`, a response, or an exception to raise.
    """

    def __init__(self, *turns, dialect="openai-chat"):
        self.turns, self.dialect = turns, dialect
        self.sent, self.streams, self.ran = [], [], []

    async def handle_async_request(self, request):
        turn = self.turns[min(len(self.sent), len(self.turns) - 1)]
        self.sent.append(request)
        if isinstance(turn, Exception):
            raise turn
        if isinstance(turn, httpx.Response):
            return turn
        self.streams.append(
            Stream(chunks(turn, self.dialect) if isinstance(turn, Script) else turn)
        )
        return httpx.Response(200, stream=self.streams[-1])

    @property
    def bodies(self):
        return [json.loads(request.content) for request in self.sent]

    @property
    def requests(self):
        read = get_dialect(self.dialect).read_request
        return [read(json.loads(each.content), each.url.raw_path.decode()) for each in self.sent]

    @property
    def offered(self):
        return [[tool.name for tool in request.tools] for request in self.requests]

    @property
    def roles(self):
        return [message.role for message in self.requests[-1].messages]

    @property
    def all_closed(self):
        return all(stream.closed for stream in self.streams)

    def tool(self, name, *answers, **settings):
        """A tool that notes its calls in `ran`, gives or raises `answers`, and then says "ok"."""
        remaining = iter(answers)

        async def function(arguments):
            self.ran.append((name, arguments))
            answer = next(remaining, "ok")
            if isinstance(answer, Exception):
                raise answer
            return answer

        return Tool(name, function, **settings)

    def loop(self, *tools, provider=None, loop=None, **options):
        settings = {"dialect": self.dialect, "http": self, "retries": Retries(backoff=0)}
        return Loop(
            Provider("http://127.0.0.1/v1", "m", "key", **settings | (provider or {})),
            [self.tool(tool) if isinstance(tool, str) else tool for tool in tools],
            Options(**options),
            **loop or {},
        )


async def play(loop, prompt="Hi", events=None, **settings):
    """The run's events but for `TurnEnd`, and its outcome."""
    events = [] if events is None else events
    async with aclosing(loop.stream(prompt, **settings)) as stream:
        async for event in stream:
            if not isinstance(event, TurnEnd):
                events.append(event)
    return events[:-1], events[-1]


def shown(events):
    return "".join(event.text for event in events if isinstance(event, Text))


def kinds(events):
    return [type(event).__name__ for event in events]
