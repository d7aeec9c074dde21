"""Prints every name that a user's program may rely on, one a line. Run it to record a release."""

import inspect
from importlib import import_module

import click

from loopcheck.cli import main
from loopcheck.profiles import PROFILE_NAMES
from loopcheck.rules import RULES
from loopcheck.runner.cases import find_cases
from loopcheck.runner.probe.scenarios import SCENARIOS
from loopcheck.strategies import QUIRKS

PUBLIC = ("loopcheck", "loopcheck.recorder", "loopcheck.reference", "loopcheck.strategies")


def described(name, value):
    """Its parameters too, and a class's public members."""
    if inspect.isclass(value):
        members = [member for member in vars(value) if not member.startswith("_")]
        yield from (each for m in members for each in described(f"{name}.{m}", vars(value)[m]))
        value = value.__init__
    parameters = inspect.signature(value).parameters if inspect.isfunction(value) else ()
    yield f"python {name}"
    if any(each.startswith("_") for each in parameters):
        return  # only loopcheck itself can call it
    yield from (f"python {name}({each})" for each in parameters if each != "self")


def names():
    for module in map(import_module, PUBLIC):
        for name in module.__all__:
            yield from described(f"{module.__name__}.{name}", getattr(module, name))
    context = click.Context(main)
    for name in main.list_commands(context):
        for parameter in main.get_command(context, name).params:
            yield from (f"command {name} {flag}" for flag in parameter.opts if flag[0] == "-")
    yield from (f"rule {rule}" for rule in RULES)
    yield from (f"profile {name}" for name in PROFILE_NAMES)
    yield from (f"quirk {name}" for name in QUIRKS)
    yield from (f"scenario {scenario.id}" for scenario in SCENARIOS)
    yield from (f"case {entry.id}" for entry in find_cases())


if __name__ == "__main__":
    print(*sorted(set(names())), sep="\n")
