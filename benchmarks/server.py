"""`loopcheck serve` against npm's @copilotkit/aimock, both read from a raw socket. Needs npm."""

import json
import re
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from measure import best_of, finish, report, writes

from loopcheck.cassette.save import save_cassette
from loopcheck.cassette.schema import Attempt, Cassette, Meaning

AIMOCK = "@copilotkit/aimock@1.44.0"
EVENTS, REQUESTS = 50_000, 2_000
LONG, SHORT = "word " * EVENTS, "Hello"


@contextmanager
def listening(command: Sequence[str | Path]) -> Iterator[int]:
    """The port that the command announces."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        try:
            found = (re.search(r"127\.0\.0\.1:(\d+)", line) for line in process.stdout)
            yield int(next(filter(None, found))[1])
        finally:
            process.terminate()


def client(port: int, prompt: str, times: int, events: int) -> Callable[[], None]:
    message = {"role": "user", "content": prompt}
    body = json.dumps({"model": "m", "stream": True, "messages": [message]}).encode()
    head = b"POST /v1/chat/completions HTTP/1.1\r\nhost: x\r\ncontent-type: application/json\r\n"
    request = head + b"content-length: %d\r\n\r\n%b" % (len(body), body)

    def ask() -> None:
        with socket.create_connection(("127.0.0.1", port)) as connection:
            for _ in range(times):
                connection.sendall(request)
                answer = bytearray()
                while not answer.endswith(b"\r\n0\r\n\r\n"):
                    answer += connection.recv(1 << 20)
        assert answer.count(b"data: ") > events

    return ask


def recorded(attempt: Attempt) -> Attempt:
    sent = writes(attempt)
    chunks = " ".join(str(len(write)) for write in sent)
    return Attempt(body=b"".join(sent).decode(), chunks=chunks, means=Meaning(say=LONG))


def main(folder: Path, stack: ExitStack) -> None:
    def serve(name: str, attempt: Attempt) -> int:
        path = folder / f"{name}.yaml"
        save_cassette(Cassette(dialects=("openai-chat",), turns=(attempt,)), path)
        return stack.enter_context(listening([sys.executable, "-m", "loopcheck", "serve", path]))

    subprocess.run(["npm", "install", "--silent", "--prefix", folder, AIMOCK], check=True)
    answers = {"long": LONG, "short": SHORT}
    fixtures = [
        {"match": {"userMessage": k}, "response": {"content": v}} for k, v in answers.items()
    ]
    (folder / "fixtures.json").write_text(json.dumps({"fixtures": fixtures}))
    options = ["--port", "0", "--chunk-size", "5", "--fixtures", folder / "fixtures.json"]
    aimock = stack.enter_context(listening([folder / "node_modules/.bin/llmock", *options]))
    script = Attempt(say=LONG, fragment=5)
    ports = [aimock, serve("recorded", recorded(script)), serve("scripted", script)]
    theirs, *ours = best_of(7, *(client(p, "long", 1, EVENTS) for p in ports), clock=time.monotonic)
    for form, seconds in zip(("a recording", "a script"), ours, strict=True):
        detail = f"{EVENTS / seconds:,.0f} against {EVENTS / theirs:,.0f}"
        report(f"events a second from {form}: server / aimock", theirs / seconds, detail, least=3)
    ports = [aimock, serve("short", Attempt(say=SHORT))]
    clients = (client(port, "short", REQUESTS, 1) for port in ports)
    theirs, seconds = best_of(5, *clients, clock=time.monotonic)
    detail = f"{REQUESTS / seconds:,.0f} against {REQUESTS / theirs:,.0f}"
    report("requests a second: server / aimock", theirs / seconds, detail, least=0.8)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as servers:
        main(Path(scratch), servers)
    finish()
