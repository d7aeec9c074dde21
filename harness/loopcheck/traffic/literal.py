"""An HTTP exchange as a literal attempt, and back, with every byte and boundary kept."""

from itertools import accumulate, pairwise

from loopcheck.cassette.checks import is_legal_header
from loopcheck.cassette.schema import Attempt, Cassette, RecordedRequest
from loopcheck.data.errors import LoopcheckError
from loopcheck.data.text import to_bytes
from loopcheck.data.transcript import Exchange

# These describe one transfer of the body, which a replay does afresh.
_TRANSFER_HEADERS = ("connection", "content-encoding", "content-length", "transfer-encoding")
_BAD_GATEWAY = 502


def attempt_of(exchange: Exchange) -> Attempt:
    """An exchange that has been given no dialect is taken for no turn."""
    sent = exchange.request_body
    request = RecordedRequest(
        method=exchange.method,
        url=exchange.url,
        headers=_sendable(exchange.request_headers),
        body=None if sent is None else sent.decode(errors="surrogateescape"),
    )
    chunks, delays = _writes(exchange)
    return Attempt(
        request=None if request == RecordedRequest() else request,
        body=exchange.body.decode(errors="surrogateescape"),
        # Browsers record a request that got no response with a status of 0.
        status=exchange.status if 200 <= exchange.status <= 599 else _BAD_GATEWAY,
        headers=_sendable(exchange.headers),
        chunks=" ".join(map(str, chunks)),
        delays=" ".join(f"{delay * 1000:.1f}".removesuffix(".0") for delay in delays),
        ending=exchange.ending,
        side=exchange.dialect is None,
    )


def is_verbatim(cassette: Cassette) -> bool:
    """Whether each attempt's `body` is exactly what goes on the wire, as in a recording."""
    return all(
        attempt.body is not None and attempt.truncate is None and attempt.endless is None
        for attempt in cassette.attempts
    )


def to_traffic(cassette: Cassette) -> list[Exchange]:
    """The exchanges of a cassette whose attempts all have a `body`."""
    if not is_verbatim(cassette):
        raise LoopcheckError(f"{cassette.id or 'the cassette'} is not a recording")
    return [_exchange_of(attempt) for attempt in cassette.attempts]


def _exchange_of(attempt: Attempt) -> Exchange:
    request = attempt.request or RecordedRequest()
    return Exchange(
        body=to_bytes(attempt.body or ""),
        status=attempt.status,
        headers={name.lower(): value for name, value in attempt.headers.items()},
        chunks=tuple(map(int, attempt.chunks.split())),
        delays=tuple(float(delay) / 1000 for delay in attempt.delays.split()),
        ending=attempt.ending,
        method=request.method,
        url=request.url,
        request_headers={name.lower(): value for name, value in request.headers.items()},
        request_body=None if request.body is None else to_bytes(request.body),
    )


def _writes(exchange: Exchange) -> tuple[list[int], list[float]]:
    """Lengths above zero that add up to the body, and their delays where all are known."""
    if not exchange.chunks:
        return [], []
    size = len(exchange.body)
    ends = [0, *(min(end, size) for end in accumulate(exchange.chunks[:-1])), size]
    lengths = [end - start for start, end in pairwise(ends)]
    delays = exchange.delays if len(exchange.delays) == len(lengths) else ()
    timed = zip(delays, lengths, strict=False)
    return list(filter(None, lengths)), [max(delay, 0) for delay, length in timed if length]


def _sendable(headers: dict[str, str]) -> dict[str, str]:
    return {
        name: value
        for name, value in headers.items()
        if name not in _TRANSFER_HEADERS and is_legal_header(name, value)
    }
