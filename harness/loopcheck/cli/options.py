"""Options that several commands share."""

from collections.abc import Callable, Mapping
from functools import partial, reduce
from inspect import signature
from pathlib import Path
from typing import Any, TypeVar

import click

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.names import DIALECTS, TIERS
from loopcheck.profiles import PROFILE_CHOICES
from loopcheck.subjects.gateways.recipe import GATEWAY_RECIPES
from loopcheck.subjects.programs.recipe import recipe_names
from loopcheck.traffic.redaction import Redactor

_Built = TypeVar("_Built")
_Decorator = Callable[[Any], Any]
PATH = click.Path(path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)
OUTPUT_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)
_FOLDER = click.Path(file_okay=False, writable=True, path_type=Path)


def build(kind: Callable[..., _Built], given: Mapping[str, Any], **others: Any) -> _Built:
    """Call `kind` with `others`, and with each given option that it has a parameter for."""
    return kind(
        **{name: given[name] for name in signature(kind).parameters & given.keys()} | others
    )


def _pattern(text: str) -> str:
    try:
        Redactor([text])
    except LoopcheckError as error:
        raise click.BadParameter(str(error)) from None
    return text


# Each command gives these a help text of its own.
switch = partial(click.option, is_flag=True)
many = partial(click.option, multiple=True)
dialect = partial(click.option, "--dialect", type=click.Choice(DIALECTS))
out = partial(click.option, "--out", metavar="FILE", required=True)
out_folder = partial(click.option, "--out", type=_FOLDER, show_default=True)

_SUBJECT = (
    click.option(
        "--loop",
        metavar="LOOP",
        help="module:function, or an adapter's name.  [default: reference]",
    ),
    click.option("--command", metavar="CMD", help="A loop that speaks JSON lines."),
    click.option(
        "--program", metavar="NAME", help=f"A recipe file, or one of {', '.join(recipe_names())}."
    ),
    click.option("--exec", metavar="CMD", help="A program as it is, such as 'agent -p {prompt}'."),
    click.option("--exec-next", metavar="CMD", help="How the program continues a conversation."),
    many("--config", metavar="PLACE=FILE", help="A template of one of the program's config files."),
    click.option(
        "--port", type=click.IntRange(1, 65535), help="A fixed port for a service to call."
    ),
)


def together(*options: _Decorator) -> _Decorator:
    return lambda command: reduce(lambda done, option: option(done), reversed(options), command)


subject = together(*_SUBJECT)  # they say which loop is tested
gateway = together(
    click.option(
        "--url", metavar="URL", help="A gateway's base URL, as the client's SDK takes it."
    ),
    click.option(
        "--upstream-port",
        metavar="N",
        type=click.IntRange(1, 65535),
        help="The port on 127.0.0.1 that it has for its provider.",
    ),
    many(
        "--route",
        metavar="DIALECT=MODEL",
        help="The provider's dialect and a model that leads there: 'openai-chat=gpt-4o-{case}'.",
    ),
    click.option(
        "--client",
        type=click.Choice(DIALECTS),
        help="The dialect to speak to it.  [default: openai-chat]",
    ),
    many("--header", metavar="'NAME: VALUE'", help="May hold {upstream}, {case} or a $VARIABLE."),
    click.option(
        "--recipe",
        metavar="NAME",
        help=f"Start a gateway: a file, or one of {', '.join(recipe_names(GATEWAY_RECIPES))}.",
    ),
)
in_process = switch("--in-process", help="No worker, one case at a time: for debuggers and prints.")
dialects = dialect("dialects", multiple=True, help="Only this dialect.")
tiers = many("--tier", "tiers", type=click.Choice(TIERS), help="Only this tier.")
keywords = many("-k", "keywords", metavar="TEXT", help="Only ids that hold TEXT, or fit the glob.")
groups = many("--group", "groups", metavar="NAME", help="Only this group.")
exclude = many("--exclude", metavar="TEXT", help="Leave out the ids that -k TEXT would choose.")
_profile = partial(click.option, "--profile", type=click.Choice(PROFILE_CHOICES))
profile = _profile(help="Hold requests to this server's rules.")
profile_with_cases = _profile(
    help="Hold requests to this server's rules, and add its cases. `all` adds every server's cases."
)
reject = switch("--reject", help="Answer an invalid replay with the server's own error.")
port = click.option(
    "--port", type=click.IntRange(0, 65535), default=0, help="[default: any free port]"
)
time_scale = click.option(
    "--time-scale",
    type=click.FloatRange(0.01, 1000),
    help="Multiply every timeout and grace period, for slow machines.",
)
redact = many(
    "--redact",
    metavar="PATTERN",
    type=_pattern,
    help="Also remove what this regular expression matches. May be repeated.",
)
as_json = switch("--json", "as_json", help="Print JSON.")
json_file = click.option("--json", "json_file", type=OUTPUT_FILE, help="Write the results as JSON.")
junit = click.option("--junit", "junit_file", type=OUTPUT_FILE, help="Write them as JUnit XML.")
baseline = click.option("--baseline", type=OUTPUT_FILE, help="The file of known failures.")
write_baseline = switch("--write-baseline", help="Accept this run's failures into the baseline.")
verbose = switch("-v", "--verbose", help="A line for every case.")
