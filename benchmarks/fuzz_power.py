"""On how many seeds the fuzzer finds each broken test loop, and how short its cassettes are.

    python benchmarks/fuzz_power.py [NAME...]

A loop counts where its bug needs no capability and no server's profile. Each run has 500
examples, looks only for the rule that the bug must break, and stops at the first find.
"""

import argparse
import sys
from contextlib import closing
from pathlib import Path

from loopcheck.cassette.save import encode_cassette
from loopcheck.rules import rules_of
from loopcheck.runner.fuzz import Campaign, Plan
from loopcheck.runner.play import PlayOptions
from loopcheck.runner.pool import subject_for

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.broken_loops import BROKEN

EXAMPLES = 500
MOST_LINES = 39


def first_find(name, seed):
    """How many examples it took, and the lines of the shrunk cassette; or None."""
    broken = BROKEN[name]
    others = [rule for rule in rules_of("loop", "request") if rule != broken.rule]
    plan = Plan(["openai-chat"], seed, EXAMPLES, ignore=others)
    # A loop that leaks connections gets a fresh process, so that no seed spoils the next.
    in_process = broken.rule != "bounds.left-open"
    with closing(
        subject_for(f"support.broken_loops:{name}_loop", in_process=in_process)
    ) as subject:
        campaign = Campaign(plan, subject, PlayOptions())
        for failure in campaign.run():
            if failure and failure.rule == broken.rule:
                return campaign.verdicts.total(), encode_cassette(failure.cassette).decode().count(
                    "\n"
                )
    return None


def main(names, seeds):
    print(f"{'loop':<32}{'rule':<30}{'seeds':>6}{'most examples':>15}{'most lines':>12}")
    short = []
    for name in names or [n for n, each in BROKEN.items() if not (each.needs or each.profile)]:
        finds = list(filter(None, (first_find(name, seed) for seed in range(seeds))))
        examples, lines = map(max, zip((0, 0), *finds, strict=True))
        row = f"{name:<32}{BROKEN[name].rule:<30}{len(finds):>6}{examples:>15}{lines:>12}"
        print(row, flush=True)
        if len(finds) < 0.9 * seeds or lines > MOST_LINES:
            short.append(name)
    print(f"Short of the mark: {', '.join(short) or 'none'}")
    return int(bool(short))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("names", nargs="*")
    parser.add_argument("--seeds", type=int, default=10)
    given = parser.parse_args()
    raise SystemExit(main(given.names, given.seeds))
