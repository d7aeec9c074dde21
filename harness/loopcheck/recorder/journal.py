"""The text of a cassette that is still being recorded. Each turn is written out only once."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from loopcheck.cassette.save import dump_cassette
from loopcheck.cassette.schema import Attempt, Cassette, Expect
from loopcheck.data.blocks import to_bytes
from loopcheck.data.errors import LimitError
from loopcheck.data.exchange import Exchange
from loopcheck.data.names import DialectName
from loopcheck.traffic.conversations import read_exchanges, repeats
from loopcheck.traffic.derive import UNFINISHED
from loopcheck.traffic.literal import attempt_of

_TURNS = "\nturns:\n"
_MOST_ATTEMPTS = 16  # a turn is written again for each of its retries


@dataclass(frozen=True)
class Entry:
    attempt: Attempt
    exchange: Exchange | None  # None for a request that asks for no turn
    text: bytes
    contents: tuple[bytes, ...]  # all that a secret could be in

    @classmethod
    def of(cls, redacted: Exchange) -> "Entry":
        """The slow part of saving, which needs no lock."""
        try:
            exchange = read_exchanges([redacted]).get(0)
        except LimitError:
            exchange = None
        attempt = replace(attempt_of(redacted), side=exchange is None)
        joined = f"{redacted.url} {exchange.reply.parts if exchange else ''}"  # deltas too
        contents = redacted.body, redacted.request_body or b"", to_bytes(joined)
        return cls(attempt, exchange, _text_of(attempt), contents)

    def holds(self, secrets: Iterable[bytes]) -> bool:
        return any(secret in content for secret in secrets for content in self.contents)

    def retries(self, earlier: "Entry") -> bool:
        mine, theirs = self.exchange, earlier.exchange
        return bool(mine and theirs and theirs.failed and repeats(mine, theirs))


class Journal:
    def __init__(self) -> None:
        self._turns: list[dict[object, Entry]] = []
        self._texts: list[bytes] = []
        self._places: dict[object, int] = {}
        self._dialects: dict[DialectName, None] = {}

    def put(self, key: object, entry: Entry) -> None:
        """Add `entry`, or replace the one that was put under `key`."""
        if key not in self._places:
            last = list(self._turns[-1].values()) if self._turns else []
            if not (0 < len(last) < _MOST_ATTEMPTS and entry.retries(last[-1])):
                self._turns.append({})
                self._texts.append(b"")
            self._places[key] = len(self._turns) - 1
        place = self._places[key]
        self._turns[place][key] = entry
        first, *rest = (each.attempt for each in self._turns[place].values())
        self._texts[place] = _text_of(replace(first, retries=tuple(rest))) if rest else entry.text
        if entry.exchange:
            self._dialects[entry.exchange.dialect_name] = None

    def holding(self, secrets: Sequence[bytes]) -> list[object]:
        """The keys of the entries that hold any of `secrets`."""
        turns = self._turns if secrets else []
        return [key for turn in turns for key, entry in turn.items() if entry.holds(secrets)]

    def pieces(self, source: str) -> list[bytes]:
        header = Cassette(
            title=UNFINISHED,
            source=source,
            dialects=tuple(self._dialects),
            turns=(),
            expect=Expect(derived=True),
        )
        opening = dump_cassette(header).replace("\nturns: []", "").rstrip("\n") + _TURNS
        return [opening.encode(), *self._texts]


def _text_of(turn: Attempt) -> bytes:
    return dump_cassette(Cassette(turns=(turn,))).partition(_TURNS)[2].encode()
