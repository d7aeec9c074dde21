"""The reference loop over the in-process transport, against the openai SDK and a bare parse."""

import asyncio
import json
from collections.abc import Iterator
from itertools import cycle

import httpx2
import openai
from measure import against, best_of, finish, report, writes

from loopcheck.cassette.schema import Attempt, CallDef
from loopcheck.player.http import HttpResponse
from loopcheck.player.transport import PlayerTransport
from loopcheck.reference import Loop, Provider, Tool

URL = "http://127.0.0.1/v1"
TEXT = "word " * 50_000
ARGUMENTS = {"text": "x" * (1 << 20)}


def transport(turns: Iterator[list[bytes]]) -> PlayerTransport:
    headers = {"content-type": "text/event-stream"}
    return PlayerTransport(lambda _: HttpResponse(200, headers, next(turns)))


def compare(name: str, attempt: Attempt) -> None:
    chunks = writes(attempt)
    body = b"".join(chunks)
    turns = [chunks, writes(Attempt(say="Done."))] if attempt.calls else [chunks]
    provider = Provider(URL, "model", http=transport(cycle(turns)))
    http = httpx2.Client(transport=transport(cycle([chunks])))
    client = openai.OpenAI(base_url=URL, api_key="key", http_client=http)

    def reference() -> None:
        written: list[object] = []
        outcome = asyncio.run(Loop(provider, [Tool("write", written.append)]).run("Go."))
        assert written == [ARGUMENTS] if attempt.calls else outcome.text == TEXT

    def sdk() -> None:
        messages = [{"role": "user", "content": "Go."}]
        with client.chat.completions.stream(model="model", messages=messages) as stream:
            message = stream.get_final_completion().choices[0].message
        assert message.tool_calls if attempt.calls else message.content == TEXT

    def bare() -> None:
        for event in body.split(b"\n\n")[:-2]:
            json.loads(event[6:])

    ours, theirs, floor = best_of(5, reference, sdk, bare)
    report(f"{name}: openai SDK / loop", theirs / ours, against(ours, theirs), least=25)
    report(f"{name}: loop / bare parse", ours / floor, against(ours, floor), most=1.5)


if __name__ == "__main__":
    call = CallDef(name="write", arguments=ARGUMENTS)
    compare("50,000 text events, one a read", Attempt(say=TEXT, fragment=5))
    compare("1 MiB of arguments, 64 bytes a read", Attempt(calls=(call,), fragment=64))
    compare("50,000 text events, 64 KiB reads", Attempt(say=TEXT, fragment=5, writes=1 << 16))
    compare("1 MiB of arguments, 64 KiB reads", Attempt(calls=(call,), fragment=64, writes=1 << 16))
    finish()
