"""How long a case takes to play and judge, as a ratio to the time that it takes to generate.

    python benchmarks/fuzzing.py                     the ratio, in process and over a socket
    python benchmarks/fuzzing.py --survive 50000     the reference loop on that many cases

In process, the player is the reference loop's httpx transport. Times are CPU time of all threads.
"""

import argparse
import asyncio
import time
from collections import Counter
from contextlib import closing, contextmanager
from itertools import count, islice

from measure import against, finish, report

from loopcheck import Text, reference
from loopcheck.cassette.save import encode_cassette
from loopcheck.cassette.setup import Setup
from loopcheck.data.names import CAPABILITIES, DIALECTS
from loopcheck.data.transcript import LoopEnd
from loopcheck.playback.http import HttpRequest
from loopcheck.playback.player import Player
from loopcheck.playback.transport import PlayerTransport
from loopcheck.rules import judge
from loopcheck.runner.fuzz import sample
from loopcheck.runner.play import GRACE, PlayOptions, run_case, timeout_of
from loopcheck.runner.pool import subject_for
from loopcheck.strategies import cases
from loopcheck.subjects.adapters.reference import loop as reference_loop
from loopcheck.subjects.case_host import CaseHost
from loopcheck.subjects.task import build_task

ENDLESS_TIMEOUT = 0.03  # with no socket to wait for, this is enough
BATCH = 27


def generated(seed, **limits):
    strategy = cases(history=True, **limits)
    for batch in count():
        yield from sample(strategy, 10, f"{seed}/{batch}")[1:]


async def play(cassette):
    setup = Setup(cassette, cassette.dialects[0])
    player = Player(setup, enforce_turns=True)
    timeout = ENDLESS_TIMEOUT if cassette.turns[-1].endless else timeout_of(setup)
    [host] = CaseHost([player], [timeout], 1, GRACE).hosts
    transcript, task = host.transcript, build_task(host, {})
    transcript.conduct.supports = CAPABILITIES
    started = time.monotonic()
    try:
        async with asyncio.timeout(transcript.conduct.timeout + 30):
            async for event in reference_loop(task, PlayerTransport(player.answer)):
                host.listen(event)
        shown = "".join(
            event.text for event in transcript.conduct.events if isinstance(event, Text)
        )
        transcript.conduct.end = LoopEnd("returned", shown)
    except reference.LoopError as error:
        transcript.conduct.end = LoopEnd("raised", repr(error))
    except Exception as error:  # the reference loop raises nothing but its own errors
        transcript.conduct.end = LoopEnd("died", repr(error))
    transcript.conduct.seconds = time.monotonic() - started
    transcript.provider.left_open = [n for n, each in enumerate(player.closed) if not each.is_set()]
    host.case.close()
    return setup, transcript


def play_without_loop(played, transcript):
    """The harness's own share: the task, the responses to the same requests, and the verdict."""
    setup = Setup(played.cassette, played.dialect.name)
    player = Player(setup, enforce_turns=True)
    [host] = CaseHost([player], [timeout_of(setup)], 1, GRACE).hosts
    build_task(host, {})
    for exchange in transcript.provider.exchanges:
        path = setup.dialect.base_path + setup.dialect.endpoint(exchange.request)
        list(player.answer(HttpRequest("POST", path, {}, exchange.request_body)).steps)
    for execution in transcript.executions:
        host.run_tool(execution.name, execution.arguments)
    host.case.close()
    return judge(setup, transcript)


async def play_and_judge(batch, transcripts):
    """Fills a list, since `asyncio.Runner` takes the repr of whatever is returned to it."""
    for case in batch:
        transcripts.append(await play(case))
        judge(*transcripts[-1])


def measure(dialect, examples, seed):
    """The seconds to generate the cases, and then to play and judge them in each way."""
    source = generated(seed, dialects=[dialect], without=["endless"])
    seconds = Counter()

    @contextmanager
    def timed(what):
        started = time.process_time()
        yield
        seconds[what] += time.process_time() - started

    with asyncio.Runner() as runner, closing(subject_for("reference", in_process=True)) as subject:
        # In turn and in small batches, so that a busy moment of the machine falls on all alike.
        for number in range(1 + -(-examples // BATCH)):
            transcripts = []
            with timed("generate"):
                batch = list(islice(source, BATCH))
            with timed("in process"):
                runner.run(play_and_judge(batch, transcripts))
            with timed("harness alone"):
                for played in transcripts:
                    play_without_loop(*played)
            with timed("over a socket"):
                for case in batch:
                    run_case(case, dialect, subject, PlayOptions())
            if not number:  # that was to warm up
                seconds.clear()
    return {what: total / (number * BATCH) for what, total in seconds.items()}


def ratios(examples, seed):
    for dialect in DIALECTS:
        seconds = measure(dialect, examples, seed)
        making = seconds.pop("generate")
        for way, taken in seconds.items():
            most = 1 if way == "in process" else None
            what = f"{dialect}, {way}: times its generation"
            report(what, taken / making, against(taken, making), most=most)
    finish()


def survive(examples, seed):
    verdicts, dialects = Counter(), Counter()
    with asyncio.Runner() as runner:
        for case in islice(generated(seed, dialects=DIALECTS), examples):
            judgement = judge(*runner.run(play(case)))
            verdicts[judgement.verdict] += 1
            dialects[case.dialects[0]] += 1
            if judgement.verdict != "pass":
                print(f"--- {judgement}\n{encode_cassette(case).decode()}", flush=True)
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
