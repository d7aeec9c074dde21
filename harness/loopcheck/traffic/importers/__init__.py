"""Reads the files in which other tools keep HTTP traffic. A format is recognised by its content."""

import re

from loopcheck import wire
from loopcheck.data import limits
from loopcheck.data.errors import LimitError, LoopcheckError
from loopcheck.data.jsontext import loads
from loopcheck.data.transcript import Exchange
from loopcheck.files import LineError
from loopcheck.files.yaml_reader import read_yaml
from loopcheck.traffic.importers import captures, documents

_YAML_KEY = re.compile(rb"(?<![^\r\n])(?:interactions|http_interactions|responses):")
_JSON_KEY = re.compile(rb'"(?:interactions|http_interactions|responses|log)"\s*:')
_FORMATS = (
    "loopcheck cassettes, vcrpy, Ruby VCR, go-vcr, HAR, raw SSE, JSON lines, "
    "a provider's JSON response and `curl -i` output"
)


def parse_traffic(content: bytes) -> list[Exchange]:
    """Every exchange in a file's content, in order."""
    start = content.lstrip()
    if not start:
        raise LoopcheckError("the file is empty")
    traffic: list[Exchange] | None
    if start.startswith(b"HTTP/"):
        traffic = captures.read_http(start)
    elif captures.opens_like_sse(start):
        traffic = captures.read_sse(content)
    elif captures.is_other_stream(content):
        traffic = [Exchange(content)]
    elif start.startswith((b"{", b"[")):
        traffic = _read_json(start)
    elif _YAML_KEY.search(content):
        traffic = documents.read_document(read_yaml(content, foreign=True))
    else:
        traffic = captures.read_sse_after_noise(content)
    if traffic is None:
        raise LoopcheckError(f"not in a known format; loopcheck reads {_FORMATS}")
    if not traffic:
        raise LoopcheckError("the recording holds no exchange")
    # Reading is far quicker than redacting, so a body that may be past a limit is tried first.
    for exchange in traffic:
        if len(exchange.body) > limits.ARGUMENT_BYTES and (dialect := wire.detect(exchange.body)):
            wire.get_dialect(dialect).read_reply(exchange.body)
    return traffic


def _read_json(content: bytes) -> list[Exchange] | None:
    try:
        document = loads(content)
    except ValueError as error:
        traffic = captures.read_json_lines(content)
        if traffic is None and isinstance(error.__context__, RecursionError):
            raise LimitError(limits.TOO_DEEP) from None
        if traffic is None and _JSON_KEY.search(content):
            raise LineError(getattr(error, "lineno", 1), f"not valid JSON: {error}") from None
        return traffic
    traffic = documents.read_document(document)
    return captures.read_json_response(content, document) if traffic is None else traffic
