"""A quiet change to text fails wherever it does harm, and the finding shows what changed."""

import json
from functools import cache

import pytest

from loopcheck import run, strategies
from loopcheck.api import as_cassette
from loopcheck.data.findings import Finding
from loopcheck.rules.causes import grouped
from loopcheck.rules.look_alikes import made_visible
from loopcheck.runner.fuzz import sample
from support.dialects import VENDOR_DIALECTS
from support.editing import editing
from support.tidying import CHANGES, PLACES, mapped, tidying

HARMLESS_IN_A_SYSTEM_PROMPT = {"lf", "crlf", "blank-lines", "line-ends-trimmed", "tabs"}


@cache
def case(name):
    return as_cassette(f"unicode/look-alikes/{name}")


def texts_of(place):
    """Those in the place's case that stand in that place."""
    cassette = case(PLACES[place])
    match place:
        case "values" | "replayed-call":
            return cassette.turns[0].calls[0].arguments.values()
        case "keys":
            return cassette.turns[0].calls[0].arguments["sizes"]
        case "answer":
            return [cassette.turns[0].say]
        case "result":
            return [cassette.tools[0].answers[0].returns]
        case "earlier-user" | "earlier-assistant":
            return [cassette.history[0].user if "user" in place else cassette.history[2].say]
        case "earlier-call" | "earlier-tool":
            call = cassette.history[1].calls[0]
            return call.arguments.values() if "call" in place else [call.result]
    return [getattr(cassette, place)]


@pytest.mark.parametrize("place", PLACES)
def test_each_place_has_text_that_every_change_alters(place):
    idle = {name for name, f in CHANGES.items() if all(f(t) == t for t in texts_of(place))}
    assert idle <= (HARMLESS_IN_A_SYSTEM_PROMPT if place == "system" else set())


@pytest.mark.parametrize(
    ("place", "change"),
    [(place, "NFC") for place in PLACES]
    + [("earlier-assistant", "collapsed"), ("system", "unindented"), ("prompt", "lf")]
    + [("result", "escaped"), ("values", "zero-width"), ("answer", "smart-quotes")],
)
def test_a_change_fails_under_one_cause(place, change):
    result = run(case(PLACES[place]), tidying(place, CHANGES[change])).result
    assert [cause.id for cause, _ in grouped([result])] == ["normalised"]
    if change == "NFC":
        assert "e\\u0301" in result.findings[0].expected
        assert "\\xe9" in result.findings[0].actual


@pytest.mark.parametrize("dialect", VENDOR_DIALECTS)
def test_a_result_is_compared_in_every_dialect(dialect):
    loop = editing(lambda body: mapped(body, CHANGES["NFC"]))
    assert "replay.text-changed" in run(case("result"), loop, dialect=dialect).result.broken_rules


@pytest.mark.parametrize(
    ("place", "change"),
    [
        *((place, str.strip) for place in ("answer", "result", "prompt", "system")),
        *(("system", CHANGES[name]) for name in ("lf", "crlf", "blank-lines")),
        *((place, json.dumps) for place in ("result", "prompt")),
    ],
)
def test_a_change_that_does_no_harm_is_sound(place, change):
    padded = {
        "system": f"\n{case('prompt').system}\n",
        "prompt": f" {case('prompt').prompt}\n",
        "tools": [{"name": "read", "takes": {}, "returns": f"\n{texts_of('result')[0]}\n"}],
        "turns": [{"calls": [{"name": "read"}]}, {"say": "\nDone.\n"}],
    }
    outcome = run(padded, tidying(place, change))
    assert (outcome.verdict, outcome.findings) == ("pass", ())


def test_text_that_is_cut_is_lost_and_not_changed():
    result = run(case("prompt"), tidying("prompt", lambda text: text[:40])).result
    assert result.broken_rules == ["replay.history-lost"]


def test_only_differences_that_are_hard_to_see_are_escaped():
    finding = Finding("text.damaged", "error", "", '"東京 a\u200bb, thé"', '"大阪 ab, thé"')
    assert made_visible(finding).expected == '"東京 a\\u200bb, thé"'
    spaced = Finding("text.damaged", "error", "", '"a b  c"', '"a b c"')
    assert made_visible(spaced).expected == '"a b \\x20c"'


def test_generated_cases_have_look_alikes_too():
    cases = sample(strategies.intents(history=True), 60, 0)
    for field in "prompt", "system", "tools", "history":
        assert any("The line reads" in repr(getattr(each, field)) for each in cases), field
