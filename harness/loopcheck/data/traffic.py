"""HTTP traffic as a recording holds it, whatever file it came from."""

from dataclasses import dataclass, field

from loopcheck.data.names import Ending


@dataclass(frozen=True, slots=True)
class Recorded:
    """One exchange. Header names are lower case, and `body` has no content encoding."""

    body: bytes
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)
    chunks: tuple[int, ...] = ()  # the length of each read of `body`, where known
    delays: tuple[float, ...] = ()  # seconds before each read, where known
    ending: Ending = "clean"
    method: str = "POST"
    url: str = ""
    request_headers: dict[str, str] = field(default_factory=dict)
    request_body: bytes | None = None
    overheard: bool = False  # from a capture of all that a browser did, as a HAR is
