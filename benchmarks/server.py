"""`loopcheck serve` against npm's @copilotkit/aimock, both read from a raw socket. Needs npm."""

import json
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from measure import best_of, finish, listening, report, writes
from msgspec.structs import replace

from loopcheck.cassette.save import save_cassette
from loopcheck.cassette.schema import Attempt, Cassette, MeansDef

AIMOCK = "@copilotkit/aimock@1.44.0"
EVENTS, REQUESTS, FRAGMENT = 50_000, 2_000, 5
LONG, SHORT = "word " * EVENTS, "Hello"


def new(prompt: str) -> Iterator[str]:
    """Each of these asks for a further turn, which `loopcheck serve` has not played yet."""
    return (f"{prompt} {number}" for number in count())


def request(prompt: str) -> bytes:
    message = {"role": "user", "content": prompt}
    body = json.dumps({"model": "m", "stream": True, "messages": [message]}).encode()
    head = b"POST /v1/chat/completions HTTP/1.1\r\nhost: x\r\ncontent-type: application/json\r\n"
    return head + b"content-length: %d\r\n\r\n%b" % (len(body), body)


def client(port: int, prompts: Iterator[str], times: int, text: str) -> Callable[[], None]:
    piece, pieces = json.dumps(text[:FRAGMENT]).encode(), len(text) // FRAGMENT

    def ask() -> None:
        with socket.create_connection(("127.0.0.1", port)) as connection:
            for _ in range(times):
                connection.sendall(request(next(prompts)))
                answer = bytearray()
                while not answer.endswith(b"\r\n0\r\n\r\n"):
                    if not (data := connection.recv(1 << 20)):
                        raise ConnectionError("the server left before the end of its answer")
                    answer += data
        assert answer.count(piece) == pieces  # and not some other answer

    return ask


def compare(what: str, amount: int, ours: float, theirs: float) -> None:
    detail = f"{amount / ours:,.0f} against {amount / theirs:,.0f}"
    report(f"{what}: server / aimock", theirs / ours, detail)


def recorded(attempt: Attempt) -> Attempt:
    sent = writes(attempt)
    chunks = " ".join(str(len(write)) for write in sent)
    return Attempt(body=b"".join(sent).decode(), chunks=chunks, means=MeansDef(say=LONG))


def main(folder: Path, stack: ExitStack) -> None:
    def serve(name: str, attempt: Attempt) -> int:
        path = folder / f"{name}.yaml"
        turn = replace(attempt, times="forever")
        save_cassette(Cassette(dialects=("openai-chat",), turns=(turn,)), path)
        return stack.enter_context(listening([sys.executable, "-m", "loopcheck", "serve", path]))

    subprocess.run(["npm", "install", "--silent", "--prefix", folder, AIMOCK], check=True)
    answers = {"long": LONG, "short": SHORT}
    fixtures = [
        {"match": {"userMessage": k}, "response": {"content": v}} for k, v in answers.items()
    ]
    (folder / "fixtures.json").write_text(json.dumps({"fixtures": fixtures}))
    options = ["--port=0", f"--chunk-size={FRAGMENT}", f"--fixtures={folder / 'fixtures.json'}"]
    aimock = stack.enter_context(listening([folder / "node_modules/.bin/llmock", *options]))

    script = Attempt(say=LONG, fragment=FRAGMENT)
    theirs, fresh, recording = best_of(
        7,
        client(aimock, new("long"), 1, LONG),
        client(serve("fresh", script), new("long"), 1, LONG),
        client(serve("recorded", recorded(script)), new("long"), 1, LONG),
        clock=time.monotonic,
    )
    compare("events a second", EVENTS, fresh, theirs)
    compare("events a second, a recording", EVENTS, recording, theirs)

    script = Attempt(say=SHORT)
    theirs, fresh = best_of(
        5,
        client(aimock, new("short"), REQUESTS, SHORT),
        client(serve("short-fresh", script), new("short"), REQUESTS, SHORT),
        clock=time.monotonic,
    )
    compare("requests a second", REQUESTS, fresh, theirs)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as servers:
        main(Path(scratch), servers)
    finish()
