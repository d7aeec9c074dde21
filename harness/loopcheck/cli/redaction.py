"""The `--redact` option of the commands that write traffic down."""

import click

from loopcheck.data.errors import LoopcheckError
from loopcheck.traffic.redaction import Redactor


def _pattern(text: str) -> str:
    try:
        Redactor([text])
    except LoopcheckError as error:
        raise click.BadParameter(str(error)) from None
    return text


# Gives the command `patterns: tuple[str, ...]`, for a `Redactor`.
redact_option = click.option(
    "--redact",
    "patterns",
    metavar="PATTERN",
    multiple=True,
    type=_pattern,
    help="Also remove what this regular expression matches. May be repeated.",
)
