"""Plays one cassette to client after client, in whichever of its dialects each speaks."""

from collections.abc import Sequence

from loopcheck.playback.http import HttpRequest, HttpResponse
from loopcheck.playback.player import Player


def answer_repeatedly(players: Sequence[Player], request: HttpRequest) -> HttpResponse:
    """Starts over when the first request comes again, unless a retry of it is yet to be played."""
    player = next((p for p in players if p.setup.dialect.serves(request.path)), players[0])
    exchanges, turns = player.provider.exchanges, player.setup.turns
    if exchanges and request.body == exchanges[0].request_body:
        last = exchanges[-1]
        if last.turn > 0 or not turns or last.retry >= len(turns[0].retries):
            exchanges.clear()
            player.closed.clear()
    return player.answer(request)
