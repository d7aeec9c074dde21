"""The `--redact` option of the commands that write traffic down."""

import click

from loopcheck.data.errors import LoopcheckError
from loopcheck.traffic.redaction.redactor import Redactor


def _checked(
    _context: click.Context, _parameter: click.Parameter, patterns: tuple[str, ...]
) -> tuple[str, ...]:
    try:
        Redactor(patterns)
    except LoopcheckError as error:
        raise click.BadParameter(str(error)) from None
    return patterns


# Gives the command `patterns: tuple[str, ...]`, for a `Redactor`.
redact_option = click.option(
    "--redact",
    "patterns",
    metavar="PATTERN",
    multiple=True,
    callback=_checked,
    help="Also remove what this regular expression matches. May be repeated.",
)
