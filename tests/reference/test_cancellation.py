"""However and whenever a run is stopped, it leaves nothing behind."""

import asyncio
import itertools
import threading
from contextlib import suppress

import httpx
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from loopcheck.reference import (
    Approvals,
    DeadlineError,
    Outcome,
    Tool,
    ToolDropped,
    ToolEnd,
    ToolPending,
    ToolStart,
    wording,
)
from support.scripted import HANG, Model, call, calls, chat, chunks, kinds, play, say


class Session:
    """A run with every kind of event, driven one event at a time."""

    def __init__(self):
        self.model = Model(
            say("I will use ", "search now."),
            calls(call("search", {"n": 1}, "a"), call("pay", {"n": 2}, "b"), text=["So", "."]),
            calls(call("search", {"n": 1}, "c"), call("nope", {}, "d"), reasoning=["Hm"]),
            say("<tool_call>", '{"name": "pay", "arguments": {"n": 3}}', "</tool_call> and <"),
            say("All ", "done."),
        )
        self.approvals = Approvals(lambda name, _: name == "pay", timeout=0)
        self.cancel, self.seen = threading.Event(), []
        search = Tool("search", lambda a: self.model.ran.append(("search", a)), announce=True)
        options = {"healing": True, "dedupe": True, "reprompt": 1}
        loop = self.model.loop(search, "pay", loop={"approvals": self.approvals}, **options)
        self.events = loop.stream("Hi", cancel=self.cancel)

    async def step(self, allow=True):
        self.seen.append(event := await anext(self.events))
        if allow and isinstance(event, ToolStart) and event.waiting:
            self.approvals.decide(event.approval_id, True)

    @property
    def over(self):
        return bool(self.seen) and isinstance(self.seen[-1], Outcome)

    @property
    def effects(self):
        return len(self.model.sent), len(self.model.ran)

    def ids(self, kind):
        return [event.id for event in self.seen if isinstance(event, kind)]

    def assert_released(self):
        assert self.model.all_closed
        assert not self.approvals._pending
        assert not [thread for thread in threading.enumerate() if thread.name == "search"]

    def assert_balanced(self):
        assert self.ids(ToolStart) == self.ids(ToolEnd)
        assert set(self.ids(ToolPending)) <= set(self.ids(ToolStart | ToolDropped))
        messages = self.seen[-1].messages
        asked = [each.id for message in messages for each in message.calls]
        assert asked == [each.call_id for message in messages for each in message.results]


@pytest.mark.parametrize("how", ["cancel", "close"])
async def test_stopping_at_every_event(how):
    whole = Session()
    while not whole.over:
        await whole.step()
    assert whole.effects == (5, 3)
    assert {"Thought", "Status", "ToolPending", "ToolDropped"} < set(kinds(whole.seen))

    for count in range(len(whole.seen)):
        session, tasks = Session(), asyncio.all_tasks()
        for _ in range(count):
            await session.step()
        effects = session.effects
        if how == "cancel":
            session.cancel.set()
            while not session.over:
                await session.step()
            session.assert_balanced()
            assert session.seen[-1].stop == "cancelled" or session.seen[-1].text == "All done."
        await session.events.aclose()
        session.assert_released()
        assert session.effects == effects
        assert asyncio.all_tasks() == tasks


async def test_cancelled_first_there_is_no_request_and_no_event():
    model, cancel = Model(say("A")), threading.Event()
    cancel.set()
    events, outcome = await play(model.loop(), cancel=cancel)
    assert (events, model.sent, outcome.stop) == ([], [], "cancelled")


async def test_the_signal_interrupts_a_silent_stream():
    cancel = threading.Event()
    model = Model([chat({"content": "Ha"}), cancel.set, HANG])
    _, outcome = await play(model.loop(), cancel=cancel)
    assert (outcome.stop, outcome.text, model.all_closed) == ("cancelled", "Ha", True)


def arrived(steps):
    async def body():
        for step in steps:
            yield step
        await asyncio.Event().wait()

    return Model(httpx.Response(200, content=body()))


@pytest.mark.parametrize(
    ("steps", "stop"),
    [
        (chunks(say("A", "B")), "answer"),
        ([b"".join(chunks(say("A", "B")))], "answer"),
        (chunks(say("A", "B"))[:-1], "cancelled"),
        (chunks(calls(call("search"), text=["A", "B"])), "cancelled"),
    ],
)
async def test_an_answer_that_has_all_arrived_outlives_the_signal(steps, stop):
    model, cancel = arrived(steps), threading.Event()
    outcome = await model.loop("search").run("Hi", cancel=cancel, on_event=lambda _: cancel.set())
    assert (outcome.stop, model.ran, len(model.sent)) == (stop, [], 1)
    assert outcome.text == "AB"
    assert asyncio.current_task().cancelling() == 0


async def test_an_answer_that_has_all_arrived_outlives_the_deadline(monkeypatch):
    clock, loop = [0.0], arrived(chunks(say("A", "B"))).loop()
    monkeypatch.setattr("loopcheck.reference.deadline.monotonic", lambda: clock[-1])
    outcome = await loop.run("Hi", on_event=lambda _: clock.append(1e9))
    assert (outcome.stop, outcome.text) == ("answer", "AB")


async def test_the_signal_interrupts_a_tool():
    cancel = asyncio.Event()

    async def hang(arguments):
        cancel.set()
        await asyncio.Event().wait()

    events, outcome = await play(Model(calls(call("hang"))).loop(Tool("hang", hang)), cancel=cancel)
    assert events[1] == ToolEnd("call_1", wording.INTERRUPTED, is_error=True)
    assert outcome.stop == "cancelled"


async def test_a_tool_that_swallows_its_cancellation_is_interrupted_again():
    cancel = asyncio.Event()

    async def stubborn(arguments):
        cancel.set()
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    loop = Model(calls(call("hang"))).loop(Tool("hang", stubborn))
    assert (await loop.run("Hi", cancel=cancel)).stop == "cancelled"
    assert asyncio.current_task().cancelling() == 0


async def test_the_signal_interrupts_the_wait_for_approval():
    model, cancel, approvals, events = Model(calls(call("pay"))), asyncio.Event(), Approvals(), []

    def on_event(event):
        events.append(event)
        if isinstance(event, ToolStart):
            asyncio.get_running_loop().call_soon(cancel.set)

    loop = model.loop("pay", loop={"approvals": approvals})
    await loop.run("Hi", cancel=cancel, on_event=on_event)
    assert events[-2] == ToolEnd("call_1", wording.NOT_RUN, is_error=True)
    assert (model.ran, approvals._pending) == ([], {})


async def test_the_deadline_ends_a_call_before_it_is_raised(monkeypatch):
    clock, events = [0.0], []
    monkeypatch.setattr("loopcheck.reference.deadline.monotonic", lambda: clock[0])

    async def hang(arguments):
        clock[0] = 1e9
        await asyncio.Event().wait()

    loop = Model(calls(call("hang"))).loop(Tool("hang", hang), timeout=0.01)
    with pytest.raises(DeadlineError):
        await play(loop, events=events)
    assert kinds(events) == ["ToolStart", "ToolEnd"]


async def test_cancelling_the_task_stays_a_cancellation():
    reached = asyncio.Event()
    model = Model([reached.set, HANG])
    task = asyncio.create_task(model.loop().run("Hi"))
    await reached.wait()
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert model.all_closed


async def test_cancelling_the_task_is_not_lost_at_any_step():
    for steps in itertools.count():
        model = Model([*chunks(calls(call("search"))), HANG], say("A"))
        task = asyncio.create_task(model.loop("search").run("Hi"))
        for _ in range(steps):
            await asyncio.sleep(0)
        if not task.cancel():
            break
        with pytest.raises(asyncio.CancelledError):
            await task
        assert model.all_closed


class UserAtWill(RuleBasedStateMachine):
    """Reads, decides, cancels and closes in any order."""

    def __init__(self):
        super().__init__()
        self.runner, self.session = asyncio.Runner(loop_factory=asyncio.new_event_loop), Session()
        self.allowed, self.settled = [], set()
        self.stopped_at, self.closed = None, False

    def asked(self):
        return [e for e in self.session.seen if isinstance(e, ToolStart) and e.waiting]

    @rule(count=st.integers(1, 12))
    def read(self, count):
        for _ in range(count):
            if self.closed or self.session.over:
                return
            self.settled.update(start.approval_id for start in self.asked())  # they time out now
            self.runner.run(self.session.step(allow=False))
            if self.session.seen[-1] in self.asked():
                return

    @precondition(asked)
    @rule(data=st.data(), allow=st.booleans(), conversation=st.sampled_from([None, "other"]))
    def decide(self, data, allow, conversation):
        start = data.draw(st.sampled_from(self.asked()[::-1]))
        matches = conversation is None and start.approval_id not in self.settled and not self.closed
        decide = self.session.approvals.decide
        assert decide(start.approval_id, allow, conversation=conversation) is matches
        if matches:
            self.settled.add(start.approval_id)
            self.allowed += [start.arguments] * allow

    @precondition(asked)
    @rule(close=st.booleans())
    def stop(self, close):
        self.stopped_at = self.stopped_at or self.session.effects
        if close:
            self.runner.run(self.session.events.aclose())
            self.closed = True
        else:
            self.session.cancel.set()

    @invariant()
    def only_what_was_allowed_ran(self):
        paid = [arguments for name, arguments in self.session.model.ran if name == "pay"]
        assert paid == self.allowed[: len(paid)]
        assert self.stopped_at in (None, self.session.effects)
        if self.session.over:
            self.session.assert_balanced()
            assert self.stopped_at or paid == self.allowed

    def teardown(self):
        with self.runner:
            self.runner.run(self.session.events.aclose())
        self.session.assert_released()


TestUserAtWill = UserAtWill.TestCase
TestUserAtWill.settings = settings(max_examples=60, stateful_step_count=14)
