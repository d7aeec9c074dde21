"""Plays one cassette to any number of clients, in whichever of its dialects each speaks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from loopcheck.cassette.schema import Attempt
from loopcheck.cassette.setup import Setup
from loopcheck.playback.http import HttpRequest, HttpResponse
from loopcheck.playback.player import Player, Veto
from loopcheck.playback.render import Rendering
from loopcheck.playback.script import Step

_REMEMBERED_STEPS = 100_000

_Renderings = dict[tuple[int, bool], tuple[Attempt, Rendering, list[Step]]]


class StandingPlayer:
    """Starts over when the first request comes again, so that a client can be run many times."""

    def __init__(
        self, setups: Sequence[Setup], *, veto: Veto | None = None, timed: bool = False
    ) -> None:
        self._players = [_RepeatPlayer(each, veto=veto, timed=timed) for each in setups]

    def answer(self, request: HttpRequest) -> HttpResponse:
        fitting = (p for p in self._players if p.setup.dialect.serves(request.path))
        player = next(fitting, self._players[0])
        if _starts_over(player, request):
            player.provider.exchanges.clear()
            player.closed.clear()
        return player.answer(request)


class _RepeatPlayer(Player):
    """Keeps a turn's writes once it has played them to the end."""

    def __init__(self, setup: Setup, *, veto: Veto | None, timed: bool) -> None:
        super().__init__(setup, veto=veto, timed=timed)
        self._played: _Renderings = {}

    def _render(self, attempt: Attempt, turn: int, stream: bool) -> Rendering:
        if (played := self._played.get((turn, stream))) and played[0] is attempt:
            return replace(played[1], steps=iter(played[2]))
        rendering = super()._render(attempt, turn, stream)

        def remembering() -> Iterator[Step]:
            steps = []
            for step in rendering.steps:
                steps.append(step)
                yield step
                if len(steps) > _REMEMBERED_STEPS:
                    yield from rendering.steps
                    return
            self._played[turn, stream] = attempt, rendering, steps

        return replace(rendering, steps=remembering())


def _starts_over(player: Player, request: HttpRequest) -> bool:
    exchanges = player.provider.exchanges
    if not exchanges or request.body != exchanges[0].request_body:
        return False
    turns = player.setup.turns
    return exchanges[-1].turn > 0 or not turns or exchanges[-1].retry >= len(turns[0].retries)
