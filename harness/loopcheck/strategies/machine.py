"""A Hypothesis state machine over sessions. Its steps write a cassette, which is played last."""

import sys
from collections.abc import Callable, Collection, Sequence

import hypothesis
from hypothesis import strategies as st
from hypothesis.control import current_build_context
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from loopcheck.cassette.save import encode_cassette
from loopcheck.data.names import DialectName
from loopcheck.strategies.intent import texts
from loopcheck.strategies.sessions import CANCELS, HAPPENINGS, RESUMES, WAITS, Session, UserMessage

STEPS = 6
_Rule = Callable[..., None]


def session_machine(
    play: Callable[[Session], object],
    dialects: Sequence[DialectName],
    supports: Collection[str],
    tiers: Collection[str] = ("spec", "field", "hostile"),
    without: Collection[str] = (),
) -> type[RuleBasedStateMachine]:
    """It takes only the steps that a loop with these capabilities can be held to."""
    possible = [
        name
        for name, each in HAPPENINGS.items()
        if set(each.needs) <= set(supports)
        and (each.tier in tiers or each.needs)
        and {name, each.fault}.isdisjoint(without)
    ]
    faults = [name for name in possible if name not in ("answer", *CANCELS, *WAITS, *RESUMES)]
    shapes = {
        "rounds": st.sampled_from((0, 1, 1, 2)),
        "calls": st.sampled_from((1, 2, 3)),
        "text": st.just("a") | texts(),
        "thinks": st.booleans(),
    }

    def step(names: Sequence[str], *, resumes: bool = False) -> Callable[[_Rule], _Rule]:
        """Makes a rule of a method that takes the message."""
        message = st.builds(UserMessage, happening=st.sampled_from(names or ["answer"]), **shapes)
        is_due = precondition(lambda self: bool(names) and self.is_waiting() == resumes)
        return lambda method: is_due(rule(message=message)(method))

    class SessionMachine(RuleBasedStateMachine):
        def __init__(self) -> None:
            super().__init__()
            self.messages: list[UserMessage] = []
            self.dialect, self.conversation, self.together = dialects[0], 1, False

        @initialize(dialect=st.sampled_from(dialects))
        def speak(self, dialect: DialectName) -> None:
            self.dialect = dialect

        def is_waiting(self) -> bool:
            own = [each for each in self.messages if each.conversation == self.conversation]
            return bool(own) and own[-1].happening in WAITS

        def add(self, message: UserMessage) -> None:
            placed = message._replace(conversation=self.conversation, together=self.together)
            self.messages.append(placed)
            self.together = False

        @step(["answer"])
        def send(self, message: UserMessage) -> None:
            self.add(message)

        @step(faults)
        def fail(self, message: UserMessage) -> None:
            self.add(message)

        @step([name for name in possible if name in CANCELS])
        def cancel(self, message: UserMessage) -> None:
            self.add(message)

        @step([name for name in possible if name in WAITS])
        def wait(self, message: UserMessage) -> None:
            self.add(message)

        @step(RESUMES, resumes=True)
        def resume(self, message: UserMessage) -> None:
            self.add(message)

        @precondition(
            lambda self: self.messages and self.messages[-1].conversation == self.conversation
        )
        @rule(together=st.booleans() if "concurrent" in supports else st.just(False))
        def switch_conversation(self, together: bool) -> None:
            self.conversation, self.together = 3 - self.conversation, together

        def teardown(self) -> None:
            if sys.exception():  # Hypothesis has given this example up
                return
            # What the last step left behind shows only in the request that follows it.
            self.add(UserMessage("allow" if self.is_waiting() else "answer"))
            session = Session(tuple(self.messages), self.dialect)
            if current_build_context().is_final:
                text = encode_cassette(session.cassette).decode()
                hypothesis.note(f"As a cassette, for `loopcheck run`:\n{text}")
            play(session)

    SessionMachine.TestCase.settings = hypothesis.settings(
        stateful_step_count=STEPS, deadline=None, suppress_health_check=list(hypothesis.HealthCheck)
    )
    return SessionMachine
