"""The catalogue has a case for each required behaviour, with its tier and capabilities."""

import re
from pathlib import Path
from typing import NamedTuple

import pytest

from loopcheck.data.names import TIERS
from support.files import load_catalogue

REQUIREMENTS = Path(__file__).parents[3] / "shared" / "behaviours.md"


class Behaviour(NamedTuple):
    id: str
    tier: str
    needs: frozenset


def bracketed(text):
    return frozenset(name for names in re.findall(r"\[(.+?)\]", text) for name in names.split(", "))


def read_behaviours(markdown):
    """Each id in a table's first column. A heading's capabilities hold for all rows below it."""
    section_needs = frozenset()
    for line in markdown.splitlines():
        if line.startswith("#"):
            section_needs = bracketed(line)
        elif line.startswith("| `"):
            first, second, *_ = line.removeprefix("| ").split(" | ")
            tier = second if second in TIERS else "policy"
            for case_id in re.findall(r"`(.+?)`", first):
                yield Behaviour(case_id, tier, section_needs | bracketed(first))


@pytest.fixture(scope="module")
def cases_by_behaviour():
    if not REQUIREMENTS.is_file():
        pytest.skip("the list of required behaviours is not beside this checkout")
    behaviours = list(read_behaviours(REQUIREMENTS.read_text(encoding="utf-8")))
    assert behaviours
    catalogue = load_catalogue()
    return {
        behaviour: [case for case in catalogue if f"{case.id}/".startswith(f"{behaviour.id}/")]
        for behaviour in behaviours
    }


def test_tables_are_read_with_their_tiers_and_capabilities():
    markdown = (
        "## Text calls [healing]\n"
        "| id | Stream | The loop |\n"
        "|---|---|---|\n"
        "| `a/one` [history, one-shot] | Ends with `[DONE]`. | Runs `it`. |\n"
        "## Streams\n"
        "| `b/two`, `b/three` | field | A call. | Runs it. |\n"
    )
    assert list(read_behaviours(markdown)) == [
        ("a/one", "policy", {"healing", "history", "one-shot"}),
        ("b/two", "field", set()),
        ("b/three", "field", set()),
    ]


def test_every_behaviour_has_a_case(cases_by_behaviour):
    assert [behaviour.id for behaviour, cases in cases_by_behaviour.items() if not cases] == []


def test_cases_have_their_behaviours_tier(cases_by_behaviour):
    for behaviour, cases in cases_by_behaviour.items():
        for case in cases:
            assert case.tier == behaviour.tier, case.id


def test_cases_need_their_behaviours_capabilities(cases_by_behaviour):
    for behaviour, cases in cases_by_behaviour.items():
        for case in cases:
            # A case may need more, as cancelling an approval needs `cancel`, but one that is meant
            # for every loop must not need anything.
            assert set(case.needs) >= behaviour.needs, case.id
            assert bool(case.needs) == bool(behaviour.needs), case.id


@pytest.mark.parametrize(
    ("family", "variants"),
    [
        ("shapes/hostile", 16),
        ("index/two-calls-one-index", 2),
        ("size/megabyte-arguments", 3),
        ("ids/foreign-history", 3),
    ],
)
def test_families_have_all_their_variants(cases_by_behaviour, family, variants):
    sizes = {behaviour.id: len(cases) for behaviour, cases in cases_by_behaviour.items()}
    assert sizes[family] == variants
