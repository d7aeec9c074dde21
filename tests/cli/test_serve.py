"""`loopcheck serve`, as a user runs it."""

import subprocess

import httpx

from support.careful_loop import NO_TLS
from support.playing import LOOPCHECK, PATIENCE, first_line

CASE = "loopcheck: 1\nturns: [{calls: [{name: w, arguments: {city: Paris}}]}, {say: Sunny.}]\n"


def test_serve_plays_a_cassette_again_for_each_client(tmp_path):
    (tmp_path / "case.yaml").write_text(CASE)
    command = [*LOOPCHECK, "serve", "case.yaml"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = first_line(process) + "/chat/completions"
            answers = [
                httpx.post(
                    url,
                    json={"messages": [{"role": "user", "content": text}]},
                    verify=NO_TLS,
                    timeout=PATIENCE,
                )
                for text in ("first", "second", "first")
            ]
        finally:
            process.terminate()
    assert ["Paris" in answer.text for answer in answers] == [True, False, True]
    assert process.returncode == 0
