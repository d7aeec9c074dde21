"""A hang says where the loop waits."""

import asyncio
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from loopcheck.subjects.calling import LoopCall

arrived, released = threading.Event(), threading.Event()


def blocks():
    arrived.set()
    released.wait()


async def waits():
    asyncio.get_running_loop().call_soon(arrived.set)
    while not released.is_set():
        await asyncio.sleep(0.01)


def plain(task):
    blocks()


def generator(task):
    yield "Hello"
    blocks()


def pooled(task):
    with ThreadPoolExecutor() as pool:
        pool.submit(blocks).result()


def runs_its_own(task):
    asyncio.run(awaiting(task))


async def awaiting(task):
    await waits()


async def blocking(task):
    blocks()


async def streaming(task):
    yield "Hello"
    await waits()


async def gathering(task):
    await asyncio.gather(waits(), waits())


async def threaded(task):
    await asyncio.to_thread(blocks)


@pytest.mark.parametrize(
    ("loop", "functions"),
    [
        (plain, "plain blocks"),
        (generator, "generator blocks"),
        (pooled, "pooled blocks"),
        (runs_its_own, "runs_its_own awaiting waits"),
        (awaiting, "awaiting waits"),
        (blocking, "blocking blocks"),
        (streaming, "streaming waits"),
        (gathering, "gathering waits"),
        (threaded, "threaded blocks"),
    ],
)
def test_the_stack_leads_to_the_wait_and_has_no_frame_of_the_harness(loop, functions):
    arrived.clear()
    released.clear()
    call = LoopCall(lambda event: False)
    thread = threading.Thread(target=call.run, args=(loop, None), name="loopcheck-case")
    thread.start()
    try:
        assert arrived.wait(60)
        stack = call.stack()
    finally:
        released.set()
        thread.join()
    assert re.findall(r'test_stacks.py", line \d+, in (\w+)', stack)[:3] == functions.split()
    assert "calling.py" not in stack
    assert "_bootstrap" not in stack
