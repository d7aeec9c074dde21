"""Generated sessions find bugs that need several messages, and shrink them to a cassette."""

import re

import hypothesis
import pytest
from hypothesis.stateful import run_state_machine_as_test

import loopcheck
from loopcheck.cassette.load import parse_cassette
from loopcheck.cassette.save import encode_cassette
from loopcheck.runner.fuzz import Campaign, Plan
from loopcheck.runner.play import PlayOptions
from loopcheck.strategies import QUIRKS
from loopcheck.strategies.sessions import HAPPENINGS, RESUMES, WAITS, Session, UserMessage
from loopcheck.subjects.inprocess import InProcessSubject
from rules.test_sessions import DropsTheResultOnCancel, SavesOnlyOnSuccess
from support.careful_loop import careful
from support.keeping_loop import Keeper


def campaign(loop, **plan):
    found = Campaign(Plan(["openai-chat"], **plan), InProcessSubject(loop), PlayOptions())
    next(filter(None, found.run()), None)
    return found


@pytest.mark.parametrize("name", [name for name in HAPPENINGS if name not in RESUMES])
def test_each_happening_makes_a_cassette_that_loads_and_passes_a_sound_loop(name):
    after = UserMessage("allow" if name in WAITS else "answer")
    case = Session((UserMessage(name, rounds=1, calls=2), after), "openai-chat").cassette
    assert parse_cassette(encode_cassette(case), "saved") == case
    assert loopcheck.run(case, Keeper.as_loop()).verdict == "pass"


def test_no_happening_has_the_name_of_a_quirk():
    assert not HAPPENINGS.keys() & QUIRKS.keys()


def test_fuzzing_shrinks_a_session_to_the_two_messages_that_it_takes():
    loop = SavesOnlyOnSuccess.as_loop(["session"])
    [failure] = campaign(loop, sessions=True, examples=60).failures
    assert (failure.rule, len(failure.quirks)) == ("session.forgotten", 2)
    assert (len(failure.cassette.then), len(failure.cassette.turns)) == (1, 2)
    assert loopcheck.run(failure.cassette, Keeper.as_loop()).verdict == "pass"


def test_sessions_come_between_the_other_cases_only_for_a_loop_that_has_them():
    plan = {"examples": 12, "tiers": ["spec"]}
    assert campaign(Keeper.as_loop(["session"]), **plan).by_quirk["session"] == {"pass": 2}
    assert "session" not in campaign(careful, **plan).by_quirk
    with pytest.raises(loopcheck.LoopcheckError, match="declares `session`"):
        campaign(careful, sessions=True)


def test_the_state_machine_prints_a_cassette_that_shows_the_bug():
    loop = DropsTheResultOnCancel.as_loop(["session", "cancel"])
    machine = hypothesis.seed(1)(loopcheck.session_machine(loop))
    phases = [hypothesis.Phase.generate]  # the test above shrinks, in far fewer runs
    settings = hypothesis.settings(machine.TestCase.settings, database=None, phases=phases)
    with pytest.raises(AssertionError, match=r"replay\.unanswered-call") as raised:
        run_state_machine_as_test(machine, settings=settings)
    [text] = [note for note in raised.value.__notes__ if note.startswith("As a cassette")]
    assert loopcheck.run(re.sub(".*\n", "", text, count=1), loop).verdict == "fail"


def test_the_state_machine_refuses_a_loop_with_no_sessions():
    with pytest.raises(loopcheck.LoopcheckError, match="does not declare `session`"):
        loopcheck.session_machine(careful)
