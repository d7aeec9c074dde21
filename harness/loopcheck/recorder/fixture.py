"""What a test talks to in place of its provider: a recorder, or the replay of a recording."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

import httpx

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.transcript import Exchange
from loopcheck.files import naming, write_atomically
from loopcheck.playback.server import Server
from loopcheck.playback.transport import PlayerTransport
from loopcheck.recorder.proxy import Proxy, Upstream
from loopcheck.recorder.recording import Recording, check_writable
from loopcheck.recorder.replay import Replayer
from loopcheck.recorder.transport import RecordingTransport


class RecordingFixture:
    """Give the client `base_url`, or `transport`, or both."""

    def __init__(
        self,
        path: Path,
        draft_folder: Path | None,
        *,
        upstream: str | None = None,
        redact: Sequence[str] = (),
        timed: bool = False,
    ) -> None:
        """Records into `draft_folder`, until the test's result is known. Without one, replays."""
        self.path = path
        self.live = draft_folder is not None  # requests reach the provider, and need a real key
        self.replayer: Replayer | None = None
        self._upstream = None if upstream is None else Upstream(upstream)
        self._cleanup = ExitStack()
        if draft_folder:
            check_writable(path, force=True)
            self._recording = Recording(draft_folder / path.name, redact=redact)
        else:
            # The proxy adds the upstream's own parameters, so no client sends them.
            ignored = self._upstream.url.params.keys() if self._upstream else ()
            self.replayer = Replayer(path, redact=redact, ignored=ignored, timed=timed)

    @cached_property
    def base_url(self) -> str:
        """The loopback URL that stands in for the upstream's."""
        if self._upstream is None:
            raise LoopcheckError('`base_url` needs @pytest.mark.loopcheck_recording(upstream="…")')
        if self.replayer:
            server = self._cleanup.enter_context(Server(0, self.replayer.answer))
            return server.url + self._upstream.prefix
        return self._cleanup.enter_context(Proxy(str(self._upstream.url), self._recording)).url

    @cached_property
    def transport(self) -> RecordingTransport | PlayerTransport:
        """For sync and async clients of httpx and httpx2."""
        if self.replayer:
            return PlayerTransport(self.replayer.answer)
        transport = RecordingTransport(self._add_unless_proxied, unsent=self._recording.miss)
        self._cleanup.callback(transport.flush)
        return transport

    def close(self, *, passed: bool) -> str:
        """Says why no new recording is at `path`, where one should be."""
        self._cleanup.close()
        if self.replayer:
            return ""
        recording, path = self._recording, self.path
        recording.close()
        fate = f"{path} is left as it was" if path.exists() else f"{path} is not written"
        if not len(recording):
            return f"{fate}, since no request of the test reached the upstream."
        if path.exists():
            why = recording.worse_than(path) or ("" if passed else "the test did not pass")
        else:  # A refused key would be replayed ever after. A loop's own crash is worth keeping.
            why = recording.worse_than(path) if recording.was_refused and not passed else ""
        if why:
            return f"{fate}, since {why}. The new recording is {recording.path}"
        with naming(path):
            write_atomically(path, recording.path.read_bytes())
            recording.path.unlink()
        return ""

    def _add_unless_proxied(self, exchange: Exchange) -> None:
        has_proxy = "base_url" in vars(self)
        if not (has_proxy and httpx.URL(exchange.url).netloc == httpx.URL(self.base_url).netloc):
            self._recording.add(exchange)
