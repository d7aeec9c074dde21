"""Keeps a loop in a process of its own, so that a hang or a crash costs one case."""

import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from subprocess import DEVNULL, PIPE
from typing import IO, Any, cast

from loopcheck.data.secrets.hiding import hide
from loopcheck.data.transcript import LoopEnd
from loopcheck.playback.server import shared_server
from loopcheck.subjects.base import Subject
from loopcheck.subjects.environment import guarded
from loopcheck.subjects.host import Host

Reader = Callable[[IO[bytes]], Iterator[Any]]  # gives the messages in a process's output

_MESSAGES_AHEAD = 1000  # so that a process that floods its output cannot fill the memory
_POLL = 0.005
_TAIL = 2000
_TAIL_BYTES = 1 << 14  # more, since the cut may fall inside a key
_EXIT_PATIENCE = 2.0
_KILL_AT_END_OF_INPUT = 'read _; kill -s KILL -- "-$0"'


class ProcessSubject(Subject):
    def __init__(self, command: Sequence[str] | str, read: Reader) -> None:
        self._command, self._read = command, read
        # It leads to whichever case is playing, for a client that is made on import.
        self._url = shared_server().new_url()
        self._start()

    @abstractmethod
    def _greet(self) -> None:
        """Learn from a new process what its loop is."""

    @abstractmethod
    def _converse(self, host: Host, seconds: float) -> LoopEnd:
        """Hand the process its task, and listen to it until the case is over."""

    def _interrupt(self, host: Host) -> None:
        """Stop a loop that is out of time."""
        self.close()

    def play(self, host: Host, seconds: float) -> LoopEnd:
        if not self._process.alive:
            self.close()
            self._start()
        self._process.forget_errors()
        shared_server().redirect(self._url, host.url)
        try:
            return self._converse(host, seconds)
        except TimeoutError:
            host.close()
            self._interrupt(host)
            return LoopEnd("hung")
        except EOFError:
            return self._process.death()

    def close(self) -> None:
        self._process.kill()

    def _start(self) -> None:
        self._process = Process(self._command, os.environ | guarded(self._url), self._read)
        try:
            self._greet()
        except BaseException:
            self.close()
            raise


class Process:
    """Threads do the I/O, so that a process that stops reading or writing blocks nothing."""

    def __init__(self, command: Sequence[str] | str, env: dict[str, str], read: Reader) -> None:
        """Standard error is kept for when something goes wrong."""
        self._errors = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._child = _spawn(command, stdout=PIPE, stderr=self._errors, env=env)
        self._guard = None
        if sys.platform != "win32":  # it outlives this process, even if SIGKILL ends that
            guard = ["/bin/sh", "-c", _KILL_AT_END_OF_INPUT, str(self._child.pid)]
            self._guard = _spawn(guard, stdout=DEVNULL, stderr=DEVNULL)
        self._killed = False
        self._incoming: queue.SimpleQueue[Any] = queue.SimpleQueue()  # None ends both
        self._outgoing: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        for job in (lambda: self._read(read), self._write):
            threading.Thread(target=job, name="loopcheck-pipe", daemon=True).start()

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def send(self, data: bytes) -> None:
        self._outgoing.put(data)

    def receive(self, deadline: float) -> Any:
        """The next message. Raises TimeoutError at the deadline, and EOFError after the last."""
        with suppress(queue.Empty):
            if (left := deadline - time.monotonic()) > 0:
                if (message := self._incoming.get(timeout=left)) is None:
                    raise EOFError
                return message
        raise TimeoutError

    def forget_errors(self) -> None:
        self._errors.seek(0)  # the child shares this position
        self._errors.truncate()

    def death(self) -> LoopEnd:
        """How the process ended, once it has closed its output. What is left of it is killed."""
        how = "closed its output"
        with suppress(subprocess.TimeoutExpired):
            status = self._child.wait(_EXIT_PATIENCE)
            how = f"exited with status {status}"
            if status < 0:
                how = f"was ended by signal {-status} ({signal.strsignal(-status)})"
        self._errors.seek(max(0, self._errors.seek(0, os.SEEK_END) - _TAIL_BYTES))
        last_words = hide(self._errors.read().decode(errors="replace"))[-_TAIL:].strip()
        self.kill()
        return LoopEnd("died", f"the process {how}", last_words)

    def kill(self) -> None:
        """End it, together with whatever it started."""
        if self._killed:
            return
        self._killed = True
        with suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self._child.kill()
            else:
                os.killpg(self._child.pid, signal.SIGKILL)
        if self._guard:
            with self._guard:
                self._guard.kill()
        self._child.wait()
        self._errors.close()
        self._outgoing.put(None)

    def _read(self, read: Reader) -> None:
        try:
            with cast(IO[bytes], self._child.stdout) as stdout:
                for message in read(stdout):
                    while self._incoming.qsize() > _MESSAGES_AHEAD and not self._killed:
                        time.sleep(_POLL)
                    if self._killed:
                        break
                    self._incoming.put(message)
        finally:
            self._incoming.put(None)

    def _write(self) -> None:
        """A dead child is noticed at its output."""
        with suppress(OSError), cast(IO[bytes], self._child.stdin) as stdin:
            while data := self._outgoing.get():
                stdin.write(data)
                stdin.flush()


def _spawn(command: Sequence[str] | str, **how: Any) -> "subprocess.Popen[bytes]":
    """In a process group of its own. A string runs through the shell."""
    shell = isinstance(command, str)
    return subprocess.Popen(command, shell=shell, stdin=PIPE, start_new_session=True, **how)
