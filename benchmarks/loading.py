"""Loading a 10,000-event recording and replaying it to an HTTP client, against vcrpy."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx
import vcr
from measure import against, best_of, finish, report, writes

from loopcheck.cassette.load import load_cassette
from loopcheck.cassette.save import save_cassette
from loopcheck.cassette.schema import Attempt
from loopcheck.data.transcript import Exchange
from loopcheck.playback.http import HttpResponse
from loopcheck.playback.transport import PlayerTransport
from loopcheck.traffic.derive import to_cassette

URL = "http://127.0.0.1/v1/chat/completions"
REQUEST = json.dumps({"stream": True, "messages": [{"role": "user", "content": "Go."}]}).encode()


def main(folder: Path) -> None:
    chunks = writes(Attempt(say="".join(f"{n:04} " for n in range(10_000)), fragment=5))
    body = b"".join(chunks)
    traffic = Exchange(body, chunks=tuple(map(len, chunks)), url=URL, request_body=REQUEST)
    ours, theirs = folder / "ours.yaml", folder / "theirs.yaml"
    save_cassette(to_cassette([traffic], id="long", source="synthetic"), ours)
    export = [sys.executable, "-m", "loopcheck", "export", ours, "--out", theirs]
    subprocess.run(export, check=True, capture_output=True)
    client = httpx.Client()

    def load() -> None:
        steps = writes(load_cassette(ours).turns[0])
        transport = PlayerTransport(lambda _: HttpResponse(200, {}, steps))
        assert httpx.Client(transport=transport).post(URL, content=REQUEST).content == body

    def replay() -> None:
        with vcr.use_cassette(str(theirs), record_mode="none"):
            assert client.post(URL, content=REQUEST).content == body

    loaded, replayed = best_of(15, load, replay)
    what = "load and replay in its chunks / vcrpy's load and replay"
    report(what, loaded / replayed, against(loaded, replayed), most=1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
    finish()
