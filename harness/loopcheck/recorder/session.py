"""What a test talks to in place of its provider: a recorder, or the replay of a recording."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path

import httpx

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.exchange import Exchange
from loopcheck.playback.server import Server
from loopcheck.playback.transport import PlayerTransport
from loopcheck.recorder.on_trial import RecordingOnTrial
from loopcheck.recorder.proxy import Proxy
from loopcheck.recorder.recording import Recording
from loopcheck.recorder.replay import Replay
from loopcheck.recorder.transport import RecordingTransport
from loopcheck.recorder.upstream import Upstream


class Session:
    """Give the client `base_url`, or `transport`, or both."""

    def __init__(
        self,
        path: Path,
        *,
        live: bool,
        upstream: str | None = None,
        redact: Sequence[str] = (),
        timed: bool = False,
        spare_folder: Callable[[], Path],
    ) -> None:
        self.path = path
        self.live = live  # whether requests reach the provider, and so need a real key
        self._upstream_url = upstream
        self._upstream = None if upstream is None else Upstream(upstream)
        self._cleanup = ExitStack()
        self._source: Recording | Replay
        if live:
            self._source = RecordingOnTrial(path, redact, spare_folder)
        else:
            # The proxy adds the upstream's own parameters, so no client sends them.
            ignored = self._upstream.url.params.keys() if self._upstream else ()
            self._source = Replay(path, redact=redact, ignored=ignored, timed=timed)

    @cached_property
    def base_url(self) -> str:
        """The loopback URL that stands in for the upstream's."""
        if self._upstream is None or self._upstream_url is None:
            raise LoopcheckError('`base_url` needs @pytest.mark.loopcheck_recording(upstream="…")')
        if isinstance(self._source, Recording):
            return self._cleanup.enter_context(Proxy(self._upstream_url, self._source)).url
        server = self._cleanup.enter_context(Server(0, self._source.answer))
        return server.url + self._upstream.prefix

    @cached_property
    def transport(self) -> RecordingTransport | PlayerTransport:
        """For sync and async clients of httpx and httpx2."""
        source = self._source
        if isinstance(source, Replay):
            return PlayerTransport(source.answer)

        def add(exchange: Exchange) -> None:
            if not self._is_proxied(exchange.url):
                source.add(exchange)

        transport = RecordingTransport(add, unsent=source.miss)
        self._cleanup.callback(transport.flush)
        return transport

    def take_mismatches(self) -> list[str]:
        """How each request since the last call differed from the recording."""
        if isinstance(self._source, Recording):
            return []
        taken, self._source.mismatches = self._source.mismatches, []
        return taken

    @property
    def was_asked(self) -> bool:
        """Whether a replay has had a request. A recording knows only once it is closed."""
        return isinstance(self._source, Recording) or self._source.was_asked

    def shortfall(self, *, shared: bool) -> str:
        """What a replay expected, and was not sent."""
        return "" if isinstance(self._source, Recording) else self._source.shortfall(shared=shared)

    def close(self, failure: str = "") -> str:
        """Says why no new recording is at `path`, where one should be."""
        self._cleanup.close()
        if isinstance(source := self._source, Replay):
            return ""
        fate = "is left as it was" if self.path.exists() else "is not written"
        source.close(failure)
        if not len(source):
            return f"{self.path} {fate}, since no request of the test reached the upstream."
        if source.setback:
            return f"{self.path} {fate}, since {source.setback}. The new recording is {source.path}"
        return ""

    def _is_proxied(self, url: str) -> bool:
        """Whether the proxy has recorded this request already."""
        started = "base_url" in vars(self)
        return started and httpx.URL(url).netloc == httpx.URL(self.base_url).netloc
