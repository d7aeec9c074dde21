"""A child process that can be killed together with whatever it started."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from typing import IO, cast

from loopcheck.data.conduct import LoopEnd
from loopcheck.data.secrets.hiding import hide
from loopcheck.subjects.environment import Door, guarded

_TAIL = 2000
_READ_BYTES = 1 << 14  # more, since the cut may fall inside a key
_EXIT_PATIENCE = 2.0


class Child:
    def __init__(self, command: Sequence[str] | str, door: Door) -> None:
        """A string runs through the shell. Standard error is kept for when something goes wrong."""
        self._log = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._process = subprocess.Popen(
            command,
            shell=isinstance(command, str),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=os.environ | guarded(door.url),
            start_new_session=True,
        )
        self._guard = None if sys.platform == "win32" else _guard_of(self._process.pid)
        self._stdin = cast(IO[bytes], self._process.stdin)
        self.stdout = cast(IO[bytes], self._process.stdout)

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def write(self, data: bytes) -> None:
        """Blocks while the child does not read. A dead child is noticed at its output."""
        with contextlib.suppress(OSError, ValueError):
            self._stdin.write(data)
            self._stdin.flush()

    def forget_output(self) -> None:
        self._log.seek(0)  # the child shares this position
        self._log.truncate()

    def last_output(self) -> str:
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - _READ_BYTES))
        return hide(self._log.read().decode(errors="replace"))[-_TAIL:].strip()

    def death(self) -> LoopEnd:
        """How the process ended, once it has closed its output."""
        try:
            status = self._process.wait(_EXIT_PATIENCE)
        except subprocess.TimeoutExpired:
            return LoopEnd("died", "the process closed its output", self.last_output())
        how = f"exited with status {status}"
        if status < 0:
            how = f"was ended by signal {-status} ({signal.strsignal(-status)})"
        return LoopEnd("died", f"the process {how}", self.last_output())

    def kill(self) -> None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        if self._guard:
            with self._guard:
                self._guard.kill()
        self._process.wait()
        with contextlib.suppress(OSError):
            self._stdin.close()
        self._log.close()


def _guard_of(group: int) -> "subprocess.Popen[bytes]":
    """A process that kills `group` once this one is gone, even if SIGKILL ended it."""
    return subprocess.Popen(
        ["/bin/sh", "-c", 'read _; kill -s KILL -- "-$0"', str(group)],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
