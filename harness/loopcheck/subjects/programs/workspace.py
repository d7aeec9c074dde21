"""A fresh home and working folder, and the processes that run in them. Nothing outlives it."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path, PurePath
from typing import IO, NamedTuple

import psutil

from loopcheck.data import limits
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.secrets.hiding import hide
from loopcheck.data.text import show
from loopcheck.playback import mcp_relay
from loopcheck.playback.server import HOST

_POLL = 0.005
_MOST_OUTPUT = 2 * limits.TEXT_BYTES
# It outlives loopcheck, even if SIGKILL ends that. It is told the group of each new process.
_GUARD = """
while read n; do groups="$groups -$n"; done
kill -s KILL -- $groups $(grep -lF -- "=$0/" /proc/[0-9]*/environ | cut -d/ -f3)
sleep 1; chmod -R u+rwx -- "$0"; rm -rf -- "$0"
"""


class Exit(NamedTuple):
    status: int | None  # None if it was out of time
    out: str
    err: str


class Workspace:
    def __init__(self) -> None:
        # Unlike `rmtree`, it also deletes folders that the program has made read-only.
        self._temporary = tempfile.TemporaryDirectory(
            prefix="loopcheck-run-", ignore_cleanup_errors=True
        )
        self.root = Path(self._temporary.name).resolve()
        self._older = set(psutil.pids())
        self.home, self.folder = self.root / "home", self.root / "work"
        for each in (self.home, self.folder, self.root / "tmp"):
            each.mkdir()
        self._children: list[subprocess.Popen[bytes]] = []
        self._lock, self._closed = threading.Lock(), False
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", _GUARD, str(self.root)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            bufsize=0,
            start_new_session=True,
        )

    def write(self, place: str, text: str) -> None:
        """`place` is in the working folder, or under `~/`."""
        base, inner = (self.home, place[2:]) if place.startswith("~/") else (self.folder, place)
        if not inner or PurePath(inner).is_absolute() or ".." in PurePath(inner).parts:
            where = "in the program's working folder, or under ~/"
            raise LoopcheckError(f"a config file goes {where}, and not to {show(place)}")
        (base / inner).parent.mkdir(parents=True, exist_ok=True)
        (base / inner).write_bytes(text.encode(errors="replace"))

    def relay_to(self, port: int) -> Path:
        """An executable that takes no arguments, and is an MCP server on its standard streams."""
        words = [sys.executable, "-I", "-S", mcp_relay.__file__, HOST, str(port)]
        (script := self.root / "mcp-server").write_text(f"#!/bin/sh\nexec {shlex.join(words)}\n")
        script.chmod(0o700)
        return script

    def run(
        self, words: Sequence[str], variables: Mapping[str, str], has_time: Callable[[], bool]
    ) -> Exit:
        """Its output goes to files: a pipe would be held open by whatever it leaves running."""
        with ExitStack() as stack:
            out, err = (stack.enter_context(tempfile.TemporaryFile()) for _ in range(2))
            child = self.start(words, variables, out, err)
            while (status := child.poll()) is None and has_time():
                if _size(out) + _size(err) > _MOST_OUTPUT:
                    raise _flood(max(out, err, key=_size))
                time.sleep(_POLL)
            return Exit(status, self._text(out), self._text(err))

    def start(
        self, words: Sequence[str], variables: Mapping[str, str], out: IO[bytes], err: IO[bytes]
    ) -> subprocess.Popen[bytes]:
        places = {"PWD": str(self.folder), "TMPDIR": str(self.root / "tmp")}
        with self._lock:
            if self._closed:
                raise LoopcheckError("the run was stopped")
            child = subprocess.Popen(
                words,
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=err,
                cwd=self.folder,
                env={**variables, **places},
                start_new_session=True,
            )
            self._children.append(child)
            assert self._guard.stdin
            self._guard.stdin.write(b"%d\n" % child.pid)
        return child

    def close(self) -> None:
        with self._lock:
            if self._closed:
                return
            self._closed = True
            strays = self._processes()
            for child in self._children:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(child.pid, signal.SIGKILL)
                child.wait()
            for stray in (*strays, *self._processes()):
                with suppress(psutil.Error):
                    stray.kill()
            with self._guard:
                self._guard.kill()
            self._temporary.cleanup()

    def _processes(self) -> list[psutil.Process]:
        """The program's, with their children. A daemon has left its group, but not this place."""
        found = []
        for pid in set(psutil.pids()) - self._older:
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                places = [*process.environ().values()]
                if any(place.startswith(f"{self.root}/") for place in places) or (
                    # With a terminal, it is the user who is looking around.
                    Path(process.cwd()).is_relative_to(self.root) and not process.terminal()
                ):
                    found += [process, *process.children(recursive=True)]
        return found

    def _text(self, file: IO[bytes]) -> str:
        """Without the folder's name, which differs from run to run."""
        data = os.pread(file.fileno(), min(_size(file), _MOST_OUTPUT), 0)
        return data.decode(errors="replace").replace(str(self.root), "/tmp/loopcheck")


def _flood(file: IO[bytes]) -> LoopcheckError:
    last = os.pread(file.fileno(), 100, _size(file) - 100).decode(errors="replace")
    too_much = limits.exceeded("the program's output", _MOST_OUTPUT)
    return LoopcheckError(f"{too_much}; it ends in {show(hide(last))}")


def _size(file: IO[bytes]) -> int:
    return os.fstat(file.fileno()).st_size
