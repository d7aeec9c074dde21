"""`loopcheck gateway`."""

from pathlib import Path
from typing import Any

import click

from loopcheck.cli import options
from loopcheck.cli.chosen_loop import ChosenLoop
from loopcheck.cli.run import play_cases, run_options
from loopcheck.data.errors import LoopcheckError


@click.command("gateway")
@options.gateway
@run_options
def command(paths: tuple[Path, ...], jobs: int | None, **given: Any) -> None:
    """Play the catalogue, or the cassettes in PATHS, through a gateway.

    loopcheck is both the client and the provider. Start the gateway with http://127.0.0.1:N as its
    provider's host, and give --url, --upstream-port N and --route. Or let a --recipe start it.
    """
    chosen = ChosenLoop(given := given | {"in_process": False})
    if not chosen.settings.gateway:
        raise LoopcheckError("give --url, --upstream-port and --route, or a --recipe")
    play_cases(chosen, paths, jobs, given)
