"""A whole reply with nothing in it may be returned, reported or asked for again."""

import pytest

import loopcheck
from loopcheck import Text
from support.careful_loop import Careful, require

CASES = ("first-reply", "after-a-tool", "only-reasoning", "only-whitespace")


class Raises(Careful):
    def run(self):
        yield from super().run()
        require(self.text.strip(), "the model said nothing")


class SaysSo(Careful):
    def run(self):
        yield from super().run()
        yield Text(self.filler())

    def filler(self):
        return "(no response)"


class AsksAgain(Careful):
    def run(self):
        yield from super().run()
        self.prepare()
        yield from super().run()

    def prepare(self):
        pass


class Nudges(AsksAgain):
    def prepare(self):
        self.messages = [*self.messages, {"role": "user", "content": "Please answer."}]


@pytest.mark.parametrize("case", CASES)
@pytest.mark.parametrize("cls", [Raises, SaysSo, AsksAgain, Nudges])
def test_a_sound_way_passes(cls, case):
    result = loopcheck.run(f"nothing/{case}", cls.as_loop()).result
    assert (result.verdict, result.findings) == ("pass", ())


class ShowsNone(SaysSo):
    def filler(self):
        return str(self.text or None)


class ShowsReasoning(SaysSo):
    def filler(self):
        return self.reasoning


class ReadsTheFirstWord(SaysSo):
    def filler(self):
        return self.text.split()[0]


class AsksUntilThereIsText(Careful):
    def run(self):
        self.text = ""
        while not self.text:
            yield from super().run()


class StartsOver(AsksAgain):
    def prepare(self):
        self.messages = self.start()


class SendsItBack(Nudges):
    def prepare(self):
        self.messages = [*self.messages, {"role": "assistant", "content": self.text}]
        super().prepare()


@pytest.mark.parametrize(
    ("cls", "case", "rule"),
    [
        (ShowsNone, "first-reply", "text.damaged"),
        (ShowsReasoning, "only-reasoning", "text.damaged"),
        (ReadsTheFirstWord, "only-whitespace", "ending.crashed"),
        (AsksUntilThereIsText, "first-reply", "bounds.retries"),
        (StartsOver, "after-a-tool", "replay.call-lost"),
        (SendsItBack, "not-sent-back", "replay.empty-content"),
    ],
)
def test_a_careless_way_fails(cls, case, rule):
    assert rule in loopcheck.run(f"nothing/{case}", cls.as_loop()).result.broken_rules
