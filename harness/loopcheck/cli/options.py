"""Options that several commands share."""

from pathlib import Path

import click

from loopcheck.data.names import DIALECTS, TIERS
from loopcheck.profiles import PROFILE_NAMES

OUTPUT_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)

loop = click.option(
    "--loop", metavar="LOOP", help="module:function, or an adapter's name.  [default: reference]"
)
command = click.option("--command", metavar="CMD", help="A loop that speaks JSON lines.")
in_process = click.option(
    "--in-process", is_flag=True, help="No worker, one case at a time: for debuggers and prints."
)
dialects = click.option(
    "--dialect", "dialects", type=click.Choice(DIALECTS), multiple=True, help="Only this dialect."
)
tiers = click.option(
    "--tier", "tiers", type=click.Choice(TIERS), multiple=True, help="Only this tier."
)
keywords = click.option(
    "-k",
    "keywords",
    metavar="TEXT",
    multiple=True,
    help="Only ids that hold TEXT, or fit the glob.",
)
groups = click.option("--group", "groups", metavar="NAME", multiple=True, help="Only this group.")
profile = click.option(
    "--profile", type=click.Choice(PROFILE_NAMES), help="Hold requests to this server's rules."
)
reject = click.option(
    "--reject", is_flag=True, help="Answer an invalid replay with the server's own error."
)
port = click.option(
    "--port", type=click.IntRange(0, 65535), default=0, help="[default: any free port]"
)
time_scale = click.option(
    "--time-scale",
    type=click.FloatRange(0.01, 1000),
    help="Multiply every timeout and grace period, for slow machines.",
)
json_file = click.option("--json", "json_file", type=OUTPUT_FILE, help="Write the results as JSON.")
junit_file = click.option(
    "--junit", "junit_file", type=OUTPUT_FILE, help="Write them as JUnit XML."
)
baseline = click.option("--baseline", type=OUTPUT_FILE, help="The file of known failures.")
write_baseline = click.option(
    "--write-baseline", is_flag=True, help="Accept this run's failures into the baseline."
)
verbose = click.option("-v", "--verbose", is_flag=True, help="A line for every case.")
