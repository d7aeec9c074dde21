"""Plays the tools and the user of a case, and writes down what the loop does with them."""

import hashlib
import threading
import time
from collections import Counter

from loopcheck.cassette.schema import AnswerDef
from loopcheck.cassette.setup import Setup
from loopcheck.data.arguments import call_key
from loopcheck.data.conduct import Approval, Execution, Stop
from loopcheck.data.events import Event, ToolStart
from loopcheck.data.jsontext import JSON
from loopcheck.data.transcript import Transcript
from loopcheck.subjects.base import TOO_LATE, ToolAnswer, UserAnswer

# A loop that never stops must not take the harness's memory with it.
_MOST_KEPT = 1_000_000


class CaseHost:
    def __init__(self, setup: Setup, transcript: Transcript, slack: float = 0.0) -> None:
        """A tool that starts within `slack` seconds of the loop's end was already on its way."""
        self.ended_at: float | None = None
        self._slack = slack
        self._transcript = transcript
        self._setup = setup
        self._user = self._setup.cassette.user
        self._asked: Counter[tuple[str, str | None]] = Counter()
        self._lock = threading.Lock()
        self._over = False
        if self._user.cancel == "before-start":
            self._stop()

    def finish(self) -> None:
        """The case is being judged, so the transcript must no longer change."""
        with self._lock:
            self._over = True

    def note_end(self) -> None:
        self.ended_at = time.monotonic()

    def note_signature(self) -> None:
        self._transcript.conduct.read_signatures = True

    def run_tool(self, name: str, arguments: JSON) -> ToolAnswer:
        with self._lock:
            late = self.ended_at is not None and time.monotonic() > self.ended_at + self._slack
            executions = (
                self._transcript.conduct.late if late else self._transcript.conduct.executions
            )
            if self._over or len(executions) >= _MOST_KEPT:
                return TOO_LATE
            text, failed = self._answer(name, arguments)
            if self._user.cancel == "during-tool" and not failed:
                text, failed = "Cancelled.", True
            exchange = len(self._transcript.provider.exchanges) - 1
            executions.append(Execution(name, arguments, text, failed, exchange))
            cancel = self._user.cancel in ("during-tool", "after-tool")
            return ToolAnswer(text, failed, cancel and self._stop())

    def approve(self, name: str, arguments: JSON) -> UserAnswer:
        with self._lock:
            if self._over:
                return UserAnswer(False)
            approvals = self._transcript.conduct.approvals
            script = self._user.approvals or ("allow",)
            cancel = self._user.cancel == "during-approval"
            answer = "never" if cancel else script[min(len(approvals), len(script) - 1)]
            approvals.append(
                Approval(name, arguments, answer, len(self._transcript.conduct.executions))
            )
            allowed = None if answer == "never" else answer == "allow"
            return UserAnswer(allowed, cancel and self._stop())

    def listen(self, event: Event) -> None:
        with self._lock:
            if self._over or len(self._transcript.conduct.events) >= _MOST_KEPT:
                return
            self._transcript.conduct.events.append(event)
            close = self._user.close
            if close == "first-event" or (close and isinstance(event, ToolStart)):
                self._stop()

    def _stop(self) -> bool:
        transcript = self._transcript
        if transcript.conduct.stop is None:
            transcript.conduct.stop = Stop(
                len(transcript.provider.exchanges), len(transcript.executions)
            )
        return True

    def _answer(self, name: str, arguments: JSON) -> tuple[str, bool]:
        tool = self._setup.tools.get(name)
        if tool is None:
            return f"There is no tool {name}.", True
        spec = self._setup.specs[name]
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
