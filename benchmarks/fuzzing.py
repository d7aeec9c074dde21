"""How long a case takes to play and judge, as a ratio to the time that it takes to generate.

    python benchmarks/fuzzing.py                     the ratio, in process and over a socket
    python benchmarks/fuzzing.py --survive 50000     the reference loop on that many cases

In process, the player is the reference loop's httpx transport. Times are CPU time of all threads.
"""

import argparse
import asyncio
import time
from collections import Counter
from contextlib import closing
from functools import partial
from itertools import count, islice
from unittest import mock

from loopcheck import Text, reference
from loopcheck.adapters.reference import loop as reference_loop
from loopcheck.cassette.save import dump_cassette
from loopcheck.cassette.scenario import Scenario
from loopcheck.data.ending import LoopEnd
from loopcheck.data.names import CAPABILITIES, DIALECTS
from loopcheck.drivers.choose import driver_for
from loopcheck.drivers.host import CaseHost
from loopcheck.drivers.tasks import build_task
from loopcheck.fuzz.sampling import sample
from loopcheck.player.core import Player
from loopcheck.player.http import HttpRequest
from loopcheck.player.transport import PlayerTransport
from loopcheck.rules.verdict import judge
from loopcheck.runner.outcome import run_case
from loopcheck.runner.play import PlayOptions, assignment_of, timeout_of
from loopcheck.strategies import cases

ENDLESS_TIMEOUT = 0.03  # with no socket to wait for, this is enough


def generated(seed, **limits):
    strategy = cases(history=True, **limits)
    for batch in count():
        yield from sample(strategy, 10, f"{seed}/{batch}")[1:]


async def play(cassette):
    scenario = Scenario(cassette, cassette.dialects[0])
    player = Player(scenario, enforce_turns=True)
    transcript, host = player.transcript, CaseHost(player.transcript)
    transcript.supports = CAPABILITIES
    transcript.timeout = ENDLESS_TIMEOUT if cassette.turns[-1].endless else timeout_of(scenario)
    task = build_task(assignment_of(scenario, "http://127.0.0.1", transcript.timeout), host)
    provider = partial(reference.Provider, http=PlayerTransport(player.answer))
    started = time.monotonic()
    try:
        with mock.patch.object(reference, "Provider", provider):
            async with asyncio.timeout(transcript.timeout + 30):
                async for event in reference_loop(task):
                    host.listen(event)
        shown = "".join(event.text for event in transcript.events if isinstance(event, Text))
        transcript.end = LoopEnd("returned", shown)
    except reference.LoopError as error:
        transcript.end = LoopEnd("raised", repr(error))
    except Exception as error:  # the reference loop raises nothing but its own errors
        transcript.end = LoopEnd("died", repr(error))
    transcript.seconds = time.monotonic() - started
    exchanges = enumerate(transcript.exchanges)
    transcript.left_open = [n for n, exchange in exchanges if not exchange.closed.is_set()]
    return transcript


def play_without_loop(transcript):
    """The harness's own share: the task, the responses to the same requests, and the verdict."""
    scenario = Scenario(transcript.scenario.cassette, transcript.scenario.dialect.name)
    player = Player(scenario, enforce_turns=True)
    host = CaseHost(player.transcript)
    build_task(assignment_of(scenario, "http://127.0.0.1", timeout_of(scenario)), host)
    for exchange in transcript.exchanges:
        path = scenario.dialect.base_path + scenario.dialect.endpoint(exchange.request)
        list(player.answer(HttpRequest("POST", path, {}, exchange.body)).steps)
    for execution in transcript.executions:
        host.run_tool(execution.name, execution.arguments)
    return judge(transcript)


def cpu_seconds(work):
    started = time.process_time()
    outcome = work()
    return time.process_time() - started, outcome


def measure(dialect, examples, seed):
    """The seconds to generate the cases, and then to play and judge them in each way."""
    source = generated(seed, dialects=[dialect], without=["endless"])
    with asyncio.Runner() as runner, closing(driver_for("reference", in_process=True)) as driver:

        def each_way(size):
            making, batch = cpu_seconds(lambda: list(islice(source, size)))
            playing, transcripts = cpu_seconds(lambda: [runner.run(play(case)) for case in batch])
            judging, _ = cpu_seconds(lambda: list(map(judge, transcripts)))
            alone, _ = cpu_seconds(lambda: list(map(play_without_loop, transcripts)))
            over_socket = partial(run_case, dialect=dialect, driver=driver, options=PlayOptions())
            socket, _ = cpu_seconds(lambda: list(map(over_socket, batch)))
            return making, alone, playing + judging, socket

        each_way(9)  # warm up
        return each_way(examples)


def ratios(examples, seed):
    row = "{:<20}{:>10}{:>18}{:>18}{:>18}".format
    print(row("dialect", "generate", "harness alone", "with the loop", "over a socket"))
    for dialect in DIALECTS:
        making, *times = measure(dialect, examples, seed)
        cells = (f"{1000 * each / examples:.1f} ms, {each / making:.2f}x" for each in times)
        print(row(dialect, f"{1000 * making / examples:.1f} ms", *cells))


def survive(examples, seed):
    verdicts, dialects = Counter(), Counter()
    with asyncio.Runner() as runner:
        for case in islice(generated(seed, dialects=DIALECTS), examples):
            judgement = judge(runner.run(play(case)))
            verdicts[judgement.verdict] += 1
            dialects[case.dialects[0]] += 1
            if judgement.verdict != "pass":
                print(f"--- {judgement}\n{dump_cassette(case)}", flush=True)
            if verdicts.total() % 1000 == 0 or verdicts.total() == examples:
                print(f"{verdicts.total():,}: {dict(verdicts)} in {dict(dialects)}", flush=True)
    return int(bool(verdicts["fail"] or verdicts["error"]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--examples", type=int, default=300, help="for each dialect")
    parser.add_argument("--survive", type=int, metavar="N")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if given.survive:
        raise SystemExit(survive(given.survive, given.seed))
    ratios(given.examples, given.seed)
