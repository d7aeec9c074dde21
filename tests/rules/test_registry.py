"""Every rule is explained, documented, and tested from both sides of its line."""

import runpy
from pathlib import Path

import pytest

from gateway import test_gateway_rules
from loopcheck.rules import RULES
from loopcheck.rules.requests import RULE_OF_DEMAND
from probe import test_look_alike_providers
from profiles import test_request_rules
from rules import test_look_alike_loops, test_sessions, test_trimming
from support import broken_loops, providers
from wire import test_stream_rules

# Each table is played by a test beside it. In these two, a row holds both examples.
IN_PAIRS = {f"stream.{name}" for name in test_stream_rules.RULES} | {
    RULE_OF_DEMAND[demand] for demand, *_ in test_request_rules.ERRORS
}
# Each of these has a test of its own, which shows both sides.
IN_PAIRS |= {"gateway.died"}
CAUGHT = {
    *test_trimming.PAIRS,
    *IN_PAIRS,
    *(broken.rule for broken in broken_loops.BROKEN.values()),
    *(example.rule for example in test_look_alike_loops.CAUGHT),
    *(example.rule for example in test_sessions.CAUGHT),
    *(f"gateway.{example.rule}" for example in test_gateway_rules.CAUGHT),
    *(rule for _, rule, _ in providers.BROKEN.values()),
}
LET_THROUGH = {
    *test_trimming.PAIRS,
    *IN_PAIRS,
    *(example.rule for example in test_look_alike_loops.LOOK_ALIKES),
    *(example.rule for example in test_sessions.LOOK_ALIKES),
    *(f"gateway.{example.rule}" for example in test_gateway_rules.LOOK_ALIKES),
    *(rule for rule, *_ in test_look_alike_providers.LOOK_ALIKES),
}


@pytest.mark.parametrize("examples", [CAUGHT, LET_THROUGH], ids=["broken", "look-alike"])
def test_every_rule_has_a_broken_example_and_a_valid_look_alike(examples):
    assert examples == set(RULES)


def test_every_rule_says_why_and_what_to_do_in_sentences():
    for rule in RULES.values():
        for text in rule.explanation, rule.remedy:
            assert text[0].isupper() and text.endswith("."), rule.id  # noqa: PT018
        assert rule.remedy.count(". ") <= 1, rule.id


def test_the_rule_pages_are_current():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "rule_pages.py"))
    for path, text in script["pages"]().items():
        assert path.read_text(encoding="utf-8") == text, "run `python scripts/rule_pages.py`"
