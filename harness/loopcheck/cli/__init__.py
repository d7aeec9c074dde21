"""The `loopcheck` command. A subcommand's module is imported only when it is used."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from loopcheck import __version__
from loopcheck.data.errors import LoopcheckError

INTERRUPTED = 130  # the exit status
# Name: the module here that defines `command`, and its line in the help.
_COMMANDS = {
    "run": ("run", "Play cassettes into a loop, and judge it."),
    "list": ("listing", "List the catalogue."),
    "inspect": ("inspect", "Show a recording's calls, text and stream faults."),
    "import": ("importing", "Turn recordings into cassettes."),
    "export": ("export", "Write a cassette in vcrpy's format."),
    "serve": ("serve", "Play a cassette on loopback."),
    "record": ("record", "Record traffic through a loopback proxy."),
    "fuzz": ("fuzz", "Generate cases, and shrink failures to cassettes."),
    "probe": ("probe", "Test a live provider."),
    "report": ("report", "Draw results as an HTML page or a Markdown summary."),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{_COMMANDS[cmd_name][0]}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, line) for name, (_, line) in _COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            raise SystemExit(INTERRUPTED) from None
        except (LoopcheckError, OSError) as error:
            from loopcheck.data.text import printable

            click.echo(f"Error: {printable(str(error))}", err=True)
            raise SystemExit(2) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="loopcheck")
def main() -> None:
    """Conformance tests for LLM tool loops and the providers that feed them."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows takes only its code page
        sys.stdout.reconfigure(errors="backslashreplace")
