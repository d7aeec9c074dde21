"""What share of each broken test loop's failures falls under its largest cause.

    python benchmarks/causes.py [NAME...]

Each loop has one bug. It gets the whole catalogue, but for the slow cases that are not about that
bug. A failure that the loop without the bug has too is not counted.
"""

import sys
from contextlib import closing
from functools import cache
from pathlib import Path

from loopcheck.rules.causes import grouped
from loopcheck.runner.cases import find_cases
from loopcheck.runner.play import PlayOptions, run_case
from loopcheck.runner.pool import subject_for

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.broken_loops import BROKEN, careful

CASSETTES = [case.load() for case in find_cases() if "openai-chat" in case.dialects]
SHARE = 0.9


def is_slow(cassette):
    waits = (each.is_endless or each.ending == "hold" or each.pause for each in cassette.attempts)
    return any(waits) or cassette.expect.watch or cassette.id.startswith("size/")


def failures(loop, profile, also=None):
    cassettes = (c for c in CASSETTES if c.id == also or not is_slow(c))
    options = PlayOptions(profile, grace=0.5)
    with closing(subject_for(loop, in_process=True)) as subject:
        results = [
            run_case(cassette, "openai-chat", subject, options).result
            for cassette in cassettes
            if cassette.id == also or cassette.profile in (None, profile)
        ]
    return [result for result in results if result.verdict == "fail"]


@cache
def failures_without_a_bug(profile):
    return {result.key for result in failures(careful, profile)}


def main(names):
    short, under_one, total = [], 0, 0
    for name in names:
        broken = BROKEN[name]
        known = failures_without_a_bug(broken.profile)
        found = failures(broken.loop, broken.profile, broken.case)
        own = [each for each in found if each.key not in known or each.id == broken.case]
        largest = max((cause for cause, _ in grouped(own)), key=lambda cause: cause.count)
        print(f"{name:<34}{largest.count:>4} of {len(own):<4} {largest.id}", flush=True)
        under_one, total = under_one + largest.count, total + len(own)
        if largest.count < SHARE * len(own):
            short.append(name)
    print(f"{under_one:,} of {total:,} failures of {len(names)} loops are under one cause each.")
    print(f"Under nine tenths: {', '.join(short) or 'none'}")
    return int(bool(short))


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:] or list(BROKEN)))
