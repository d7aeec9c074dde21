"""What a rule has to say."""

import msgspec

from loopcheck.data.names import Severity


class Finding(msgspec.Struct, frozen=True, omit_defaults=True):
    rule: str
    severity: Severity
    message: str
    expected: str | None = None
    actual: str | None = None
    exchange: int | None = None  # the exchange whose response matters, from 0
    event: int | None = None  # the place in that response, counting its events from 1
    servers: tuple[str, ...] = ()  # the servers that would reject the request
    since: int | None = None  # the catalogue version that added the rule
    # The parts of `message`, for code to compare
    where: str = ""  # the place in a request
    detail: str = ""  # what is particular to this finding, without its place or any count
    demand: str = ""  # the server's demand that a request does not meet
    times: int = 1  # how often a stream has the fault
