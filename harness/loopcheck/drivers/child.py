"""A child process that can be killed together with whatever it started."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from typing import IO, cast

from loopcheck.data.ending import LoopEnd

_TAIL_BYTES = 2000
_EXIT_PATIENCE = 2.0
_LOOPBACK = "127.0.0.1,localhost"


class Child:
    def __init__(self, command: Sequence[str] | str) -> None:
        """A string runs through the shell. Standard error is kept for when something goes wrong."""
        self._log = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self._process = subprocess.Popen(
            command,
            shell=isinstance(command, str),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env={**os.environ, **loopback_unproxied()},
            start_new_session=True,
        )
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
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - _TAIL_BYTES))
        return self._log.read().decode(errors="replace").strip()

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
        self._process.wait()
        with contextlib.suppress(OSError):
            self._stdin.close()
        self._log.close()


def loopback_unproxied() -> dict[str, str]:
    """The variables that keep a proxy in the environment from capturing the harness's traffic."""
    if not any(name.lower().endswith("_proxy") for name in os.environ):
        return {}
    already = os.environ.get("no_proxy") or os.environ.get("NO_PROXY") or ""
    if already != "*" and _LOOPBACK not in already:
        already = f"{already},{_LOOPBACK}".lstrip(",")
    return {"no_proxy": already, "NO_PROXY": already}
