"""Habits of real frameworks that the rules have to tell apart."""

import json

import pytest

import loopcheck
from support.careful_loop import Careful
from support.playing import play

TOKENS = """
    tools: [{name: note, takes: {text: string}, answers: [{returns: "Saved <|im_end|>"}]}]
    prompt: What is [INST] for?
    turns:
      - say: It is like <|im_start|>.
        calls: [{name: note, arguments: {text: "<|endoftext|> 👩\\u200d💻"}}]
      - say: Noted.
"""
SPLIT_EMOJI = """
    tier: field
    turns:
      - calls: [{name: react, arguments: {emoji: 😎}}]
      - say: Done.
"""
TWO_READINGS = """
    tier: hostile
    turns:
      - calls: [{name: pay, arguments: {amount: 25}, or_arguments: [{amount: 250}]}]
      - say: Done.
"""


def rewriting(*replacements):
    def rewritten(value):
        if isinstance(value, dict):
            return {key: rewritten(item) for key, item in value.items()}
        if isinstance(value, list):
            return [rewritten(item) for item in value]
        for old, new in replacements if isinstance(value, str) else ():
            value = value.replace(old, new)
        return value

    class Rewrites(Careful):
        def body(self):
            return rewritten(super().body())

        def replayed(self, call):
            return unescaped(super().replayed(call))

    return Rewrites.as_loop()


def unescaped(call):
    arguments = json.dumps(json.loads(call["function"]["arguments"]), ensure_ascii=False)
    return {**call, "function": {**call["function"], "arguments": arguments}}


@pytest.mark.parametrize(
    ("replacements", "rules"),
    [
        ([("<|", "<\u200d|"), ("[INST]", "[\u200dINST]")], []),
        ([("\u200d", "")], ["replay.arguments-changed", "replay.text-changed"]),
        ([("<|im_end|>", "")], ["replay.wrong-result"]),
    ],
)
def test_defusing_a_template_token_is_no_change_to_the_replay(replacements, rules):
    assert play(TOKENS, rewriting(*replacements)).result.broken_rules == rules


def test_a_character_in_two_halves_is_a_wrong_argument():
    class Halves(Careful):
        def arguments(self, call):
            return {"emoji": "\ud83d\ude0e"}

    assert "execution.wrong-arguments" in play(SPLIT_EMOJI, Halves.as_loop()).result.broken_rules
    assert play(SPLIT_EMOJI, Careful.as_loop()).verdict == "pass"


def test_running_both_readings_of_a_call_is_a_repeat():
    class RunsBoth(Careful):
        def execute(self, call):
            self.task.tools[0]({"amount": 250})
            return super().execute(call)

    rules = play(TWO_READINGS, RunsBoth.as_loop()).result.broken_rules
    assert "execution.repeated" in rules
    assert "execution.wrong-arguments" not in rules


@pytest.mark.parametrize(("text", "verdict"), [("", "pass"), ("Hello.", "fail")])
def test_an_empty_text_after_a_cancel_shows_nothing(text, verdict):
    @loopcheck.loop(supports=["cancel"])
    def loop(task):
        yield loopcheck.Text(text)

    assert loopcheck.run("cancel/before-start", loop).verdict == verdict
