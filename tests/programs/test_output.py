"""How a program's ending is read from what it printed."""

import json

import pytest

import loopcheck
from loopcheck.api import as_cassette
from loopcheck.cassette.setup import Setup
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.transcript import Exchange, ProviderSide, Transcript
from loopcheck.subjects.programs.output import ending_of, habits_of
from loopcheck.subjects.programs.workspace import Exit

TRIAL = "That is **quick** work, in `two` parts."
ANSWER = 'The café is **open** "now".\n\nGo in.'


def deltas(text):
    events = ({"type": "text", "delta": text[n : n + 4]} for n in range(0, len(text), 4))
    return "".join(f"data: {json.dumps(event)}\n\n" for event in events)


STYLES = {
    "plain": lambda text: f"[12:00:01] not logged in\n{text}\ntokens used: 12",
    "coloured": lambda text: "".join(f"\x1b[1m{letter}\x1b[0m" for letter in text),
    "wrapped": lambda text: text.replace(" ", "\n  "),
    "boxed": lambda text: "│ " + text.replace("*", "").replace("`", "").replace("\n", " │\n│ "),
    "json": lambda text: json.dumps({"is_error": False, "result": text}, indent=2),
    "events": deltas,
    "twice": lambda text: f"{text}\n{text}",
}


def read(style, out, err="", status=0, answer=ANSWER):
    setup = Setup(as_cassette([{"say": answer}]), "openai-chat")
    exchange = Exchange(b"", meant=setup.meant(setup.attempt(0)))
    habits = habits_of(Exit(0, STYLES[style](TRIAL), "warning 1: no cache found"), TRIAL)
    return ending_of(Exit(status, out, err), habits, setup, Transcript(ProviderSide([exchange])))


@pytest.mark.parametrize("style", STYLES)
def test_the_answer_is_found_however_it_is_laid_out(style):
    end, printed = read(style, STYLES[style](ANSWER), "warning 27: no cache found")
    assert (end.kind, end.text, printed) == ("returned", ANSWER, ((), True))


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("damaged", [ANSWER[:-4], ANSWER.replace("é", "\ufffd\ufffd"), ""])
def test_damage_shows_in_every_layout(style, damaged):
    end, printed = read(style, STYLES[style](damaged))
    assert (end.text == ANSWER, printed) == (False, ((), False))


@pytest.mark.parametrize("damaged", [ANSWER * 2, ANSWER.replace("*", ""), ANSWER.replace(" ", "")])
def test_a_program_that_prints_text_as_it_is_may_change_none_of_it(damaged):
    assert read("plain", damaged)[0].text != ANSWER


def test_an_error_that_is_not_always_printed_is_a_notice():
    assert read("plain", "The caf", "Error: overloaded")[1].notices == ("Error: overloaded",)
    assert read("json", '{"is_error": true}')[1].notices == ("is_error: True",)


@pytest.mark.parametrize(
    ("status", "err", "expected"),
    [
        (1, "Error: overloaded\nBye", ("raised", "Error: overloaded (exit status 1)", None)),
        (1, "ERROR no output\nERROR at\n  a.py", ("raised", "ERROR no output", None)),
        (2, "", ("raised", "an error (exit status 2)", None)),
        (101, "thread 'main' panicked at a.rs", ("raised", "thread", "bug")),
        (-11, "", ("died", "the program was ended by signal 11", None)),
    ],
)
def test_an_exit_status_says_so_unless_it_is_a_crash(status, err, expected):
    end, _ = read("plain", "", err, status)
    assert (end.kind, end.text[: len(expected[1])], end.accident) == expected


@pytest.mark.parametrize(
    ("line", "is_notice"),
    [
        ('  > {"content": "sunny", "isError": false}', False),
        ("Result(text='sunny', error=None)", False),
        ("finished with errors=0 warnings=0", False),
        ("Using the default model", False),
        ('{"type": "assistant.message_delta", "data": {"deltaContent": "Do not go"}}', False),
        ('  > {"content": "sunny", "isError": true}', True),
        ("The stream failed (retried=false)", True),
        ("Error: none of it came", True),
        ("Error: 0 bytes came", True),
        ('{"type": "status", "data": {"text": "The stream failed"}}', True),
    ],
)
def test_a_harmless_line_or_the_models_own_words_say_nothing_of_a_failure(line, is_notice):
    assert bool(read("plain", line, answer="Do not go in.")[1].notices) == is_notice


def test_an_event_about_an_error_is_shown_by_its_message():
    event = json.dumps({"type": "error", "message": "It is overloaded", "parent": "7f3a"})
    line = "[error].message: It is overloaded"
    assert read("plain", event, status=1)[0].text == f"{line} (exit status 1)"
    assert read("plain", event)[1].notices[-1] == line


def test_a_program_that_takes_no_answer_in_text_is_told_to_name_its_tool(agent):
    with pytest.raises(LoopcheckError, match="`attempt_completion`, name that as `answer-tool`"):
        loopcheck.run("plain/one-call", loopcheck.Program(agent("insists")))
