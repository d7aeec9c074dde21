"""Runs a loop on a thread of this process. It can be cancelled and cut off, but not killed."""

import functools
import gc
import threading
from asyncio import AbstractEventLoop
from dataclasses import dataclass

from loopcheck.data.transcript import LoopEnd
from loopcheck.playback.server import shared_server
from loopcheck.subjects.base import STOP_PATIENCE, Subject
from loopcheck.subjects.calling import LoopCall, replace_event_loop
from loopcheck.subjects.command import Command
from loopcheck.subjects.environment import pointed_at, real_keys_withheld
from loopcheck.subjects.host import Host
from loopcheck.subjects.loading import address_named, name_of, versions_of
from loopcheck.subjects.task import LoopFunction, abilities_of, build_task


@dataclass(frozen=True)
class InProcess:
    """A loop that runs in this process, where mocks, debuggers and coverage reach it."""

    loop: "LoopFunction | str | Command | InProcess"  # a command stays a process of its own


class InProcessSubject(Subject):
    def __init__(self, function: LoopFunction, event_loop: AbstractEventLoop | None = None) -> None:
        self.name, self.versions = name_of(function), versions_of(function)
        self.abilities = abilities_of(function)
        self._function, self._event_loop = function, event_loop

    def play(self, host: Host, seconds: float) -> LoopEnd:
        shared_server().redirect(_url_on_import(), host.url)
        with real_keys_withheld() as refusals, pointed_at(host.url):
            end = self._run(host, seconds)
        return LoopEnd("broke", refusals[0]) if refusals else end

    def collect_garbage(self) -> None:
        gc.collect()

    def _run(self, host: Host, seconds: float) -> LoopEnd:
        call, ends = LoopCall(host.listen, self._event_loop), list[LoopEnd]()
        run = functools.partial(call.run, self._function, build_task(host))
        # Not an executor, whose thread would hold up the exit for as long as the loop hangs.
        thread = threading.Thread(
            target=lambda: ends.append(run()), name="loopcheck-case", daemon=True
        )
        thread.start()
        thread.join(seconds)
        if ends:
            host.note_end()
            call.watch(*host.watch)
            return ends[0]
        stack = call.stack()  # closing the host would wake the loop
        host.close()
        call.cancel()
        thread.join(STOP_PATIENCE)
        if thread.is_alive():
            replace_event_loop()
        return LoopEnd("hung", detail=stack)


def function_named(name: str) -> LoopFunction:
    with pointed_at(_url_on_import()):
        return address_named(name).load()


@functools.cache
def _url_on_import() -> str:
    """It leads to whichever case is playing, for a client that is made on import."""
    return shared_server().new_url()
