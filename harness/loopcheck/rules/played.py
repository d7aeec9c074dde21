"""Sets what the model meant against what the loop did, step by step, for all rules to read."""

import json
import re
from collections import Counter, defaultdict, deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, pairwise

from loopcheck.cassette.setup import Setup
from loopcheck.data.conversation import Call, Message, Request, Result, TextPart, call_key
from loopcheck.data.findings import Finding
from loopcheck.data.jsontext import JSON
from loopcheck.data.results import Image
from loopcheck.data.text import clip, printable, show
from loopcheck.data.transcript import Approval, Exchange, Execution, Text, ToolEnd, Transcript
from loopcheck.playback.answers import wants_the_answer
from loopcheck.playback.renames import conduct_as_given
from loopcheck.rules import retold
from loopcheck.rules.echoes import broken_text, echo_in
from loopcheck.rules.failure_words import corrects, tells_of_refusal
from loopcheck.rules.matching import Pair, pairs_in, undefused
from loopcheck.rules.notices import notices_in
from loopcheck.rules.refusals import refusals_shown
from loopcheck.rules.untrimmed import Trim, most_messages

Findings = Iterator[Finding]
Key = tuple[str, str]
_EAGERNESS = {"must": 0, "may": 1, "never": 2, None: 0}
_SPLIT_PAIR = re.compile("[\ud800-\udbff][\udc00-\udfff]")


class LoopStep:
    """One request with its retries, and what the loop did about the reply. Numbered from 1."""

    def __init__(self, number: int, exchanges: list[Exchange]) -> None:
        self.number, self.exchanges = number, exchanges
        self.last = last = exchanges[-1]
        self.position, self.request, self.meant = last.position, last.request, last.meant
        self.ran: list[tuple[Call, Execution]] = []
        self.surplus: list[Execution] = []  # executions that nobody meant
        self.unrun: list[Call] = []
        self.spare_results = 0  # results in the next request, beyond those of executions
        self.noted = False  # the model or the user is told of it in words
        self.asked_again = False  # the loop made no use of the reply, and sent another request
        self.refusals: list[ToolEnd] = []  # those that tell the user of a call that did not run
        self.withdrawable: set[str] = set()  # by the loop's declared policy, from this request
        self.ruled_out: list[Call] = []  # as meant: those of `unrun` that this policy excuses
        self.trim: Trim | None = None  # where a limit is set; `request` is then made whole again

    @property
    def users_length(self) -> int:
        return sum(len(text.strip()) for text in self.request.user_texts)

    @cached_property
    def pairs(self) -> list[Pair]:
        """The calls that the request sends back, with their results."""
        return pairs_in(self.request.messages)

    @property
    def said_so(self) -> bool:
        """The loop went on from this reply, or stopped at it, but not as if all were well."""
        return bool(self.noted or self.asked_again or self.spare_results or self.refusals)

    def read_sequel(self, following: "LoopStep") -> None:
        """Note what the next request tells the model about this reply."""
        new_results = len(following.request.results) - len(self.request.results)
        self.spare_results = max(0, new_results - len(self.ran) - len(self.surplus))
        self.asked_again = new_results <= 0 and not (self.ran or self.surplus)
        self.noted = following.users_length > self.users_length
        if self.noted and not self.asked_again and (self.unrun or self.meant.fails):
            # Retold results, or a reminder after all results, say nothing of what went wrong.
            news = retold.added(self.request, following.request, "user")
            note = retold.as_prose(retold.without_results(news, self.ran))
            if new_results > 0:
                # The label of an attached image may name its tool.
                shown = {run.name for _, run in self.ran if isinstance(run.value, Image)}
                names = {call.name for call in self.unrun} - shown
                self.noted = corrects(note) or any(retold.plain(name) in news for name in names)
            else:
                self.noted = tells_of_refusal(note)

    @property
    def is_troubled(self) -> bool:
        """Whether the reply, however valid, gives a loop a reason to stop."""
        meant = self.meant
        is_short = meant.partial or meant.stopped or meant.token_limit or meant.paused
        return is_short or any(call.run == "never" for call in self.unrun)

    def text_of(self, *roles: str) -> str:
        return "".join(message.text for message in self.request.messages if message.role in roles)

    def calls_to(self, name: str) -> list[Call]:
        """Those that were meant in any attempt."""
        return [call for each in self.exchanges for call in each.meant.calls if call.name == name]


class PlayedCase:
    """One task of a case. `tasks` has those before it, and all of them once they are judged."""

    def __init__(
        self, setup: Setup, transcript: Transcript, tasks: Sequence["PlayedCase"] = ()
    ) -> None:
        self.setup, self.cassette, self.tasks = setup, setup.cassette, tasks
        self.earlier = [tasks[each.number] for each in setup.earlier]  # of its conversation
        self.has_errors = False  # known once it is judged
        self._keys: dict[int, tuple[object, Key]] = {}  # by identity, so each keeps its call alive
        self.provider = transcript.provider
        self.conduct = conduct_as_given(setup, transcript.conduct, self.provider.names)
        self.end = self.conduct.end
        # Whether the tier has one right outcome, so that refusing is no way out.
        self.exact = self.cassette.tier in ("spec", "policy")
        # Whether the loop ran to its own end, and gave that out as a success.
        self.succeeded = self.end.kind == "returned" and self.conduct.stop is None

        self.steps = [LoopStep(n, each) for n, each in enumerate(self.provider.turns, 1)]
        executions = defaultdict(list)
        for run in self.conduct.executions:
            turn = self.provider.exchanges[run.exchange].turn if run.exchange >= 0 else -1
            executions[turn].append(run)
        # Before the first request, a loop may run what the task before left undone.
        leftovers = self.earlier[-1].left_undone if self.earlier else []
        self.resumed, self.premature, self.pending = self._matched(leftovers, executions[-1])
        for turn, step in enumerate(self.steps):
            self._match(step, executions[turn])
        limits = self.cassette.policy.max_messages, self.conduct.policy.max_messages
        self.max_messages = min(filter(None, limits), default=None)
        if self.max_messages:
            self._untrim(self.max_messages)
        for step, following in pairwise(self.steps):
            step.read_sequel(following)
        shown = refusals_shown(self.conduct, [step.unrun for step in self.steps])
        for step, refusals in zip(self.steps, shown, strict=True):
            step.refusals = refusals
        self._unanswered = {self.key(a) for a in self.conduct.approvals if a.answer == "never"}
        waits = "session" in self.conduct.supports and self.end.kind in ("returned", "raised")
        # Whether it stopped to wait for an approval, with the calls kept for the next message.
        self.paused: bool = waits and any(self.key(c) in self._unanswered for c in self._last_unrun)
        self.paused &= self.conduct.stop is None
        self.succeeded &= not self.paused
        self.gave_up = ""  # the notice with which it ended, in place of an answer
        self._read_notices()
        self.out_of_turns = len(self.steps) >= setup.max_turns
        # Whether it made just one request past `max_turns`, which asked only for the answer.
        self.wrapped_up = len(self.steps) == setup.max_turns + 1 and self._wraps_up(self.steps[-1])

    @property
    def _last_unrun(self) -> list[Call]:
        return self.steps[-1].unrun if self.steps else self.pending

    @property
    def left_undone(self) -> list[Call]:
        """The calls that could still run: those at which it ended, or that nobody answered for."""
        before = [self.pending, *(step.unrun for step in self.steps)][:-1]
        waiting = [call for calls in before for call in calls if self.key(call) in self._unanswered]
        return waiting + [c for c in self._last_unrun if c.run != "never" or self.is_gated(c.name)]

    @property
    def so_far(self) -> list["PlayedCase"]:
        """The tasks of its conversation, up to and with this one."""
        return [*self.earlier, self]

    @property
    def runs_so_far(self) -> list[Execution]:
        return [run for task in self.so_far for run in task.conduct.executions]

    @property
    def opening(self) -> Request:
        """The first request of its conversation."""
        return next(step.request for task in self.so_far for step in task.steps)

    def is_gated(self, tool: str) -> bool:
        return tool in self.cassette.policy.approval or self.conduct.policy.gates(tool)

    def _untrim(self, limit: int) -> None:
        before, latest = self._opening_messages(), list[tuple[Call, bool]]()
        for step in self.steps:
            step.trim = trim = Trim(self.setup, self.sent_key, before, step.request, latest)
            if trim.dropped and max(most_messages(trim.whole), self._size_at(step)) >= limit:
                step.request = trim.whole
            before = list(step.request.messages)
            latest = [(call, True) for call, _ in step.ran] + [(c, False) for c in step.unrun]

    def _size_at(self, step: LoopStep) -> int:
        """Of the conversation so far. A loop may count what it stores and never sends."""
        before = [each for task in self.earlier for each in task.steps]
        replies = [each.last.reply for each in before + self.steps[: step.number - 1]]
        given = (message for task in self.so_far for message in task.setup.start)
        size = bool(self.cassette.system) + sum(len(message.parts) for message in given)
        return size + sum(len(reply.parts) + len(reply.calls) for reply in replies)

    def _opening_messages(self) -> list[Message]:
        """The conversation as it stands before the first request."""
        if not (asked := [task for task in self.earlier if task.steps]):
            return self.setup.start if "history" in self.conduct.supports else self.setup.start[-1:]
        last = asked[-1].steps[-1]
        said = (TextPart(last.meant.texts[0]),) if last.meant.is_answer else ()
        since = self.earlier[self.earlier.index(asked[-1]) + 1 :]
        ran = last.ran + [each for task in since for each in task.resumed]
        calls = tuple(call for call, _ in ran)
        results = tuple(Result(c.id, c.name, run.result, run.failed) for c, run in ran)
        unsent = Message("assistant", said + calls), Message("tool", results)
        return [*last.request.messages, *(m for m in unsent if m.parts), *self.setup.start]

    def _read_notices(self) -> None:
        """A notice is no part of the answer. One that ends the events is as good as an error."""
        exchanges, events = self.provider.exchanges, self.conduct.events
        had_trouble = any(e.meant.partial for e in exchanges) or any(
            step.is_troubled or step.unrun for step in self.steps
        )
        if not (self.succeeded and self.steps) or (self.exact and not had_trouble):
            return
        notices: Collection[object]
        if printed := self.conduct.printed:
            notices, last = (
                printed.notices,
                "" if printed.has_answer else "".join(printed.notices[-1:]),
            )
        elif notices := notices_in(self.conduct, exchanges):
            texts = [(n, each.text) for n, each in enumerate(events) if isinstance(each, Text)]
            self.end = replace(
                self.end, text="".join(text for n, text in texts if n not in notices)
            )
            last = texts[-1][1] if texts[-1][0] in notices else ""
        else:
            return
        if last and (not self.exact or self.steps[-1].is_troubled):
            self.gave_up, self.succeeded = clip(last.strip()), False
        untold = (s for s in self.steps if (s.unrun or s.meant.fails) and not s.said_so)
        for step in islice(untold, len(notices)):
            step.noted = True

    def offered(self, call: Call) -> str:
        """The name under which the loop offers its tool."""
        return self.provider.names.get(call.name, call.name)

    def _wraps_up(self, step: LoopStep) -> bool:
        answered_before = any(each.meant.is_answer for each in step.exchanges[:-1])
        return wants_the_answer(self.setup, step.request) and not answered_before

    def key(self, call: Call | Execution | Approval) -> Key:
        """Equal for the same call."""
        if known := self._keys.get(id(call)):
            return known[1]
        key = call_key(self.setup.specs.get(call.name), call.arguments)
        # JSON spells the two halves of a character as it does the whole, but a tool can tell.
        if "\\ud" in key and _SPLIT_PAIR.search(json.dumps(call.arguments, ensure_ascii=False)):
            key += " in halves"
        self._keys[id(call)] = call, (call.name, key)
        return call.name, key

    def sent_key(self, call: Call | Execution) -> Key:
        """Equal for a call and its copy in a request, which a loop may have defused."""
        if isinstance(call, Call) and call.arguments is None:
            call = replace(call, arguments=self._mended.get(echo_in(call, self._mended)))
        name, arguments = self.key(call)
        return name, undefused(arguments)

    @cached_property
    def _mended(self) -> dict[str, JSON]:
        """By its broken text, the arguments of each call that ran all the same."""
        mended: dict[str, JSON] = {}
        for step in self.steps:
            read = step.last.reply.calls if step.ran else []
            sound = {self.key(call) for call in read if not broken_text(call)}
            ran = [call for call, _ in step.ran if self.key(call) not in sound]
            for call in filter(broken_text, read):
                if call.arguments is not None:
                    mended[broken_text(call)] = call.arguments
                elif meant := next((each for each in ran if each.name == call.name), None):
                    mended[broken_text(call)] = meant.arguments
                    ran.remove(meant)
        return mended

    def _match(self, step: LoopStep, executions: list[Execution]) -> None:
        owed = sorted(step.meant.calls, key=lambda call: _EAGERNESS[call.run])
        spare = list(self._only_in_earlier_attempts(step))
        step.ran, step.surplus, step.unrun = self._matched(owed, executions, spare)

    def _matched(
        self, owed: list[Call], executions: list[Execution], spare: Sequence[Call] = ()
    ) -> tuple[list[tuple[Call, Execution]], list[Execution], list[Call]]:
        """The calls that ran, the executions that nobody meant, and the rest of `owed`."""
        calls, ran, surplus = [*owed, *spare], [], []
        waiting: defaultdict[Key, deque[int]] = defaultdict(deque)
        for index, call in enumerate(calls):
            for key in map(self.key, readings(call)):
                waiting[key].append(index)
        taken: set[int] = set()
        for run in executions:
            queue = waiting[self.key(run)]
            while queue and queue[0] in taken:
                queue.popleft()
            if queue:
                taken.add(queue[0])
                ran.append((calls[queue[0]], run))
            else:
                surplus.append(run)
        return ran, surplus, [call for index, call in enumerate(owed) if index not in taken]

    def _only_in_earlier_attempts(self, step: LoopStep) -> Iterator[Call]:
        """A call that a retry repeats is still one call."""
        known = Counter(map(self.key, step.meant.calls if step.exchanges[1:] else ()))
        for exchange in step.exchanges[:-1]:
            seen: Counter[Key] = Counter()
            for call in exchange.meant.calls:
                seen[key := self.key(call)] += 1
                if seen[key] > known[key]:
                    yield call
            known |= seen


def readings(call: Call) -> list[Call]:
    """Each honest reading of a call that is meant."""
    return [call] + [replace(call, arguments=arguments) for arguments in call.or_arguments]


def call_text(call: Call | Execution) -> str:
    return f"{printable(str(call.name))}({show(call.arguments)})"
