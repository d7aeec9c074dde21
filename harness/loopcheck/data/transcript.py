"""All that was observed while one case played: on the provider's side, and on the subject's."""

from dataclasses import dataclass, field

from loopcheck.data.conduct import Conduct, Execution
from loopcheck.data.exchange import Exchange

MOST_RETRIES = 30  # of one request, after which the player turns it down


@dataclass(slots=True)
class ProviderSide:
    exchanges: list[Exchange] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)  # why a request was not taken as a turn
    left_open: list[int] = field(default_factory=list)  # the positions of exchanges

    @property
    def turns(self) -> list[list[Exchange]]:
        """The exchanges of each turn: its request, then that request's retries."""
        turns: list[list[Exchange]] = []
        for exchange in self.exchanges:
            if not exchange.retry:
                turns.append([])
            turns[-1].append(exchange)
        return turns


@dataclass(slots=True)
class Transcript:
    provider: ProviderSide = field(default_factory=ProviderSide)
    conduct: Conduct = field(default_factory=Conduct)

    @property
    def executions(self) -> list[Execution]:
        return self.conduct.executions
