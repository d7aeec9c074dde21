"""Plays one cassette to any number of clients, in whichever of its dialects each speaks."""

from collections.abc import Callable, Sequence

from loopcheck.cassette.scenario import Scenario
from loopcheck.player.core import Player
from loopcheck.player.http import HttpRequest, HttpResponse


class StandingPlayer:
    """Starts over when the first request comes again, so that a client can be run many times."""

    def __init__(
        self, scenarios: Sequence[Scenario], new_player: Callable[[Scenario], Player] = Player
    ) -> None:
        self._scenarios = scenarios
        self._new_player = new_player
        self._players: dict[Scenario, Player] = {}

    def answer(self, request: HttpRequest) -> HttpResponse:
        fitting = (each for each in self._scenarios if each.dialect.serves(request.path))
        scenario = next(fitting, self._scenarios[0])
        player = self._players.get(scenario)
        if player is None or _starts_over(player, request):
            player = self._players[scenario] = self._new_player(scenario)
        return player.answer(request)


def _starts_over(player: Player, request: HttpRequest) -> bool:
    exchanges = player.transcript.exchanges
    if not exchanges or request.body != exchanges[0].body:
        return False
    turns = player.transcript.scenario.turns
    return exchanges[-1].turn > 0 or not turns or exchanges[-1].retry >= len(turns[0].retries)
