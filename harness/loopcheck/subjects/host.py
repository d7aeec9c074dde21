"""Plays the tools and the user of one task, and writes down what the loop does."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from loopcheck.cassette.schema import AnswerDef
from loopcheck.data.conversation import call_key
from loopcheck.data.jsontext import JSON
from loopcheck.data.results import CASE_IS_OVER, ToolAnswer
from loopcheck.data.transcript import (
    Approval,
    Done,
    DoneAt,
    Event,
    Execution,
    LoopEnd,
    Stop,
    ToolStart,
    Transcript,
)
from loopcheck.playback.http import Handler
from loopcheck.playback.pacing import Pacer
from loopcheck.playback.player import Player
from loopcheck.subjects.cancel import Cancel
from loopcheck.subjects.canned import CannedAnswers
from loopcheck.subjects.environment import API_KEY

_MOST_KEPT = 1_000_000  # a loop that never stops must not take the harness's memory with it
_SLACK = 0.1  # for a tool that was being started on another thread just as the loop ended
_LONGEST_WATCH = 0.5
_USERS_PATIENCE = 0.15  # with a tool that hangs; its siblings are done by then
_LETTING_GO = 0.3  # after the cancel, for a loop that only looks for one between tools


@dataclass
class CaseState:
    """What the hosts of one case share."""

    url: str
    answers: CannedAnswers
    time_scale: float
    grace: float
    running: list["Host"] = field(default_factory=list)  # or else those that ran last
    closed: bool = False
    at_close: ExitStack = field(default_factory=ExitStack)
    lock: threading.Lock = field(default_factory=threading.Lock)
    before_request: Callable[[], None] = lambda: None
    respond: Handler = field(init=False)  # what is mounted at `url`
    memories: dict[str, dict[Any, Any]] = field(default_factory=dict)  # of a loop in this process

    def close(self) -> None:
        """The case is being judged, so its transcript must not change any more."""
        with self.lock:
            self.closed = True
        self.at_close.close()


class Host:
    def __init__(self, case: CaseState, player: Player, timeout: float) -> None:
        self.case, self.player, self.setup = case, player, player.setup
        setup, scale = player.setup, case.time_scale
        self.user = setup.cassette.user
        self.transcript = Transcript(player.provider)
        self.conduct = self.transcript.conduct
        self.conduct.timeout = timeout * scale
        self.cancel = Cancel()
        self.on_cancel: Callable[[], None] = lambda: None
        self.started_at = time.monotonic()
        self.ended_at: float | None = None
        # How long to watch after the loop's end: in any case, and while its threads or tasks run.
        self.watch = setup.cassette.expect.watch * scale, _LONGEST_WATCH * scale
        self.session = f"{case.url.rpartition('/')[2]}{setup.conversation:04}"
        self.is_rich = "rich-results" in setup.tasks[0].cassette.capabilities
        self._hanging: list[Callable[[], bool]] = []  # each lets one tool end
        self._policy = policy = setup.cassette.policy
        if policy.tool_timeout:
            self._policy = replace(policy, tool_timeout=policy.tool_timeout * scale)
        if policy.hold_limit is not None:
            player.pacer = Pacer(policy.hold_limit, case.grace, self.conduct)
        self.task_fields: dict[str, Any] = {  # those that can go to another process
            "base_url": case.url + setup.dialect.base_path,
            "api_key": API_KEY,
            "model": setup.model,
            "dialect": setup.dialect.name,
            "prompt": setup.prompt,
            "messages": setup.messages,
            "system": setup.cassette.system,
            "max_turns": setup.max_turns,
            "timeout": self.conduct.timeout,
            "tools": list(setup.specs.values()),
            "server_tools": setup.server_tools,
            "profile": setup.profile.name,
            "policy": self._policy,
        }
        if self.user.cancel == "before-start":
            self._stop(cancel=True)

    def note_end(self, end: LoopEnd) -> None:
        self.ended_at = time.monotonic()
        self.conduct.end, self.conduct.seconds = end, self.ended_at - self.started_at
        self.release_tools()

    def note_signature(self) -> None:
        """The loop took a tool as a typed function."""
        self.conduct.read_signatures = True

    def release_tools(self) -> None:
        """The loop has moved on, so a thread that it left behind need hold up nothing."""
        with self.case.lock:
            hanging, self._hanging = self._hanging, []
        for release in hanging:
            release()

    def run_tool(self, name: str, arguments: JSON) -> Future[ToolAnswer]:
        with self.case.lock:
            return self._owner(name, arguments)._run_tool(name, arguments)

    def approve(self, name: str, arguments: JSON) -> bool | None:
        with self.case.lock:
            return not self.case.closed and self._owner(name, arguments)._approve(name, arguments)

    def listen(self, event: Event | Done) -> bool:
        """Whether the user closes the events at this one."""
        if isinstance(event, Done):
            so_far = DoneAt(len(self.player.provider.exchanges), len(self.conduct.events))
            if not self.case.closed and len(self.conduct.dones) < _MOST_KEPT:
                self.conduct.dones.append(so_far)
            return False
        close = self.user.close
        closes = close == "first-event" or (close is not None and isinstance(event, ToolStart))
        with self.case.lock:
            if not self.case.closed and len(self.conduct.events) < _MOST_KEPT:
                self.conduct.events.append(event)
                if closes:
                    self._stop(cancel=False)
        return closes

    def _owner(self, name: str, arguments: JSON) -> "Host":
        """A loop may keep the tools of one task for the others, so the call itself must tell."""
        running, spec = self.case.running, self.setup.specs.get(name)
        sides = [(host, host.player.provider) for host in running]
        # A call that is resumed was made in an earlier task of its conversation.
        sides += [(host, side) for host in running for side in host.player.provider.earlier]
        for host, side in sides if running[1:] else ():
            meant = (call for each in side.exchanges for call in each.meant.calls)
            keys = {call_key(spec, call.arguments) for call in meant if call.name == name}
            if call_key(spec, arguments) in keys:
                return host
        return self if self in running else running[0]

    def _run_tool(self, name: str, arguments: JSON) -> Future[ToolAnswer]:
        outcome, slack = Future[ToolAnswer](), _SLACK * self.case.time_scale
        late = self.ended_at is not None and time.monotonic() > self.ended_at + slack
        executions = self.conduct.late if late else self.conduct.executions
        if self.case.closed or len(executions) >= _MOST_KEPT:
            outcome.set_result(CASE_IS_OVER)
            return outcome
        canned, answer = self.case.answers.take(name, arguments)
        if self.user.cancel == "during-tool" and not answer.failed:
            answer = ToolAnswer("Cancelled.", failed=True)
        exchange = len(self.player.provider.exchanges) - 1
        given = answer.text, answer.failed, exchange, answer.value
        run = Execution(name, arguments, *given, canned.hangs, answer.cancels)
        executions.append(run)
        if self.user.cancel in ("during-tool", "after-tool"):
            self._stop(cancel=True)
        if (canned.hangs or canned.delay) and self.ended_at is None:
            self._hold_back(canned, run, lambda: _settle(outcome, answer))
        else:
            outcome.set_result(answer)
        return outcome

    def _hold_back(self, canned: AnswerDef, run: Execution, release: Callable[[], bool]) -> None:
        scale, limit = self.case.time_scale, self._policy.tool_timeout

        def give_up() -> None:
            if release():
                self.conduct.overdue.append(run)

        def cancel() -> None:
            with self.case.lock:
                if self.ended_at is None and not self.case.closed:
                    self._stop(cancel=True)

        self.case.at_close.callback(release)
        if not canned.hangs:
            self._after(canned.delay * scale, release)
            return
        self._hanging.append(release)
        if self.user.cancel == "tool-hangs":
            self._after(_USERS_PATIENCE * scale, cancel)
            self._after((_USERS_PATIENCE + _LETTING_GO) * scale, release)
        elif limit:
            self._after(limit + self.case.grace, give_up)

    def _after(self, seconds: float, job: Callable[[], object]) -> None:
        timer = threading.Timer(seconds, job)
        timer.name, timer.daemon = "loopcheck-timer", True
        self.case.at_close.callback(timer.cancel)
        timer.start()

    def _approve(self, name: str, arguments: JSON) -> bool | None:
        approvals, script = self.conduct.approvals, self.user.approvals or ("allow",)
        answer = script[min(len(approvals), len(script) - 1)]
        if self.user.cancel == "during-approval":
            answer = "never"
            self._stop(cancel=True)
        approvals.append(Approval(name, arguments, answer, len(self.conduct.executions)))
        return None if answer == "never" else answer == "allow"

    def _stop(self, *, cancel: bool) -> None:
        so_far = Stop(len(self.player.provider.exchanges), len(self.conduct.executions))
        self.conduct.stop = self.conduct.stop or so_far
        if cancel:
            self.cancel.set()
            self.on_cancel()


def _settle(outcome: Future[ToolAnswer], answer: ToolAnswer) -> bool:
    """Whether somebody was still waiting for it."""
    with suppress(InvalidStateError):
        outcome.set_result(answer)
        return True
    return False
