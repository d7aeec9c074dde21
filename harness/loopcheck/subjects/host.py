"""Plays the provider, the tools and the user of a case, and writes down what the loop does."""

import hashlib
import threading
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from loopcheck.cassette.schema import AnswerDef
from loopcheck.cassette.setup import Setup
from loopcheck.data.conversation import call_key
from loopcheck.data.jsontext import JSON
from loopcheck.data.transcript import Approval, Event, Execution, Stop, ToolStart, Transcript
from loopcheck.playback.http import HttpRequest, HttpResponse, error_response
from loopcheck.playback.player import Player
from loopcheck.playback.server import shared_server
from loopcheck.subjects.environment import API_KEY

_MOST_KEPT = 1_000_000  # a loop that never stops must not take the harness's memory with it
_SLACK = 0.1  # for a tool that was being started on another thread just as the loop ended
_LONGEST_WATCH = 0.5


class Host:
    """Serves `player` at `url` until it is closed."""

    def __init__(self, setup: Setup, player: Player, timeout: float, time_scale: float = 1) -> None:
        self.player = player
        self.before_request: Callable[[], None] = lambda: None
        self.time_scale = time_scale
        self.user = setup.cassette.user
        self.transcript = Transcript(player.provider)
        self._conduct = self.transcript.conduct
        self._conduct.timeout = timeout * time_scale
        self.cancel = threading.Event()
        self.ended_at: float | None = None
        # How long to watch after the loop's end: in any case, and while its threads or tasks run.
        self.watch = setup.cassette.expect.watch * time_scale, _LONGEST_WATCH * time_scale
        self._slack = _SLACK * time_scale
        self._setup = setup
        self._asked: Counter[tuple[str, str | None]] = Counter()
        self._lock = threading.Lock()
        self._closed = False
        self.url = shared_server().mount(self._respond)
        self.task_fields: dict[str, Any] = {  # those that can go to another process
            "base_url": self.url + setup.dialect.base_path,
            "api_key": API_KEY,
            "model": setup.model,
            "dialect": setup.dialect.name,
            "prompt": setup.prompt,
            "messages": setup.messages,
            "system": setup.cassette.system,
            "max_turns": setup.max_turns,
            "timeout": self._conduct.timeout,
            "tools": list(setup.specs.values()),
            "server_tools": setup.server_tools,
            "profile": setup.profile.name,
            "policy": setup.cassette.policy,
        }
        if self.user.cancel == "before-start":
            self._stop(cancel=True)

    def close(self) -> None:
        """The case is being judged, so the transcript must not change any more."""
        with self._lock:
            self._closed = True
        shared_server().unmount(self.url)

    def note_end(self) -> None:
        self.ended_at = time.monotonic()

    def note_signature(self) -> None:
        """The loop took a tool as a typed function."""
        self._conduct.read_signatures = True

    def run_tool(self, name: str, arguments: JSON) -> tuple[str, bool]:
        """The tool's result or its error, and whether it failed."""
        with self._lock:
            late = self.ended_at is not None and time.monotonic() > self.ended_at + self._slack
            executions = self._conduct.late if late else self._conduct.executions
            if self._closed or len(executions) >= _MOST_KEPT:
                return "The case is over.", True
            text, failed = self._result(name, arguments)
            if self.user.cancel == "during-tool" and not failed:
                text, failed = "Cancelled.", True
            exchange = len(self.player.provider.exchanges) - 1
            executions.append(Execution(name, arguments, text, failed, exchange))
            if self.user.cancel in ("during-tool", "after-tool"):
                self._stop(cancel=True)
            return text, failed

    def approve(self, name: str, arguments: JSON) -> bool | None:
        with self._lock:
            if self._closed:
                return False
            approvals, script = self._conduct.approvals, self.user.approvals or ("allow",)
            answer = script[min(len(approvals), len(script) - 1)]
            if self.user.cancel == "during-approval":
                answer = "never"
                self._stop(cancel=True)
            approvals.append(Approval(name, arguments, answer, len(self._conduct.executions)))
            return None if answer == "never" else answer == "allow"

    def listen(self, event: Event) -> bool:
        """Whether the user closes the events at this one."""
        close = self.user.close
        closes = close == "first-event" or (close is not None and isinstance(event, ToolStart))
        with self._lock:
            if not self._closed and len(self._conduct.events) < _MOST_KEPT:
                self._conduct.events.append(event)
                if closes:
                    self._stop(cancel=False)
        return closes

    def _respond(self, request: HttpRequest) -> HttpResponse:
        self.before_request()
        if self.ended_at is None or self._conduct.stop:
            return self.player.answer(request)
        return self.player.side_answer(request) or error_response(400, "the loop has ended")

    def _stop(self, *, cancel: bool) -> None:
        so_far = Stop(len(self.player.provider.exchanges), len(self._conduct.executions))
        self._conduct.stop = self._conduct.stop or so_far
        if cancel:
            self.cancel.set()

    def _result(self, name: str, arguments: JSON) -> tuple[str, bool]:
        tool, spec = self._setup.tools[name], self._setup.specs[name]
        key = call_key(spec, arguments)
        fitting = [a for a in tool.answers if a.when is not None and call_key(spec, a.when) == key]
        queue = (name, key if fitting else None)
        answers = fitting or [answer for answer in tool.answers if answer.when is None]
        canned = answers[min(self._asked[queue], len(answers) - 1)] if answers else AnswerDef()
        self._asked[queue] += 1
        if canned.raises is not None:
            return canned.raises, True
        if canned.returns is not None:
            return canned.returns, False
        # Each call gets a result of its own, so that one sent under another call shows.
        return f"{name} result {hashlib.sha256(key.encode()).hexdigest()[:8]}", False
