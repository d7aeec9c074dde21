"""What a 60 KB call written as text costs the reference loop, against as much plain text.

Both arrive in 16-character deltas. Plain text is read with healing off, so the ratio holds all
that recovery adds. Exits with status 1 where a form misses the target.
"""

import asyncio
import json
import time
from collections.abc import AsyncIterator

import httpx
from measure import against, finish, report, writes

from loopcheck.cassette.schema import Attempt
from loopcheck.reference import Loop, Options, Provider, Tool

ROUNDS = 15
# Markup, braces and quotes: the signs at which a closing marker has to be looked for.
PAGE = ('<p class="a">{ 1 > 0 }</p>' + " lorem ipsum" * 2).ljust(60) * 1000
CALLS = {
    "<tool_call> JSON": (
        f"<tool_call>{json.dumps({'name': 'render', 'arguments': {'page': PAGE}})}</tool_call>"
    ),
    "Qwen XML": f"<function=render><parameter=page>{PAGE}</parameter></function>",
    "Mistral": f"[TOOL_CALLS]render[ARGS]{json.dumps({'page': PAGE})}",
}


def frames(text: str) -> list[bytes]:
    return writes(Attempt(say=text, fragment=16))


async def cpu_seconds(first: list[bytes], *, healing: bool) -> float:
    """One run. With healing it includes the execution and the closing turn."""
    turns = iter([first, frames("Done.")])
    rendered: list[object] = []

    async def body() -> AsyncIterator[bytes]:
        for frame in next(turns):
            yield frame

    transport = httpx.MockTransport(lambda request: httpx.Response(200, content=body()))
    provider = Provider("http://127.0.0.1/v1", "model", http=transport)
    loop = Loop(provider, [Tool("render", rendered.append)], Options(healing=healing))
    started = time.process_time()
    await loop.run("Draw a page.")
    spent = time.process_time() - started
    assert rendered == ([{"page": PAGE}] if healing else [])
    return spent


async def main() -> None:
    for form, text in CALLS.items():
        written, plain = frames(text), frames("x" * len(text))
        rounds = [
            (await cpu_seconds(written, healing=True), await cpu_seconds(plain, healing=False))
            for _ in range(ROUNDS)
        ]
        call, prose = map(min, zip(*rounds, strict=True))
        what = f"{len(text):,} characters as {form} / as plain text"
        report(what, call / prose, against(call, prose), most=3)


if __name__ == "__main__":
    asyncio.run(main())
    finish()
