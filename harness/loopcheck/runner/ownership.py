"""Says which loop a baseline belongs to. One loop may be written in several ways."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PurePath

from loopcheck.data.errors import LoopcheckError
from loopcheck.data.secrets.hiding import hide
from loopcheck.runner.baseline import Baseline
from loopcheck.subjects.adapters import ADAPTERS
from loopcheck.subjects.inprocess import function_named
from loopcheck.subjects.loading import name_of

_ADAPTER_AT = {adapter.target: name for name, adapter in ADAPTERS.items()}
_FILE = re.compile(r"(.+)\.py:([\w.]+)")
_UNNAMED = re.compile(r":[\w.]*<(locals|lambda)>[\w.<>]*")
_IMPORTABLE = re.compile(r"[\w.]+:[\w.]+")


def owners(
    file: Path, baseline: Baseline | None, loops: Iterable[str], *, named: bool
) -> tuple[str, ...]:
    """The names that `file` gets when these loops rewrite it. Raises if it is another loop's.

    Unless the user `named` a loop, the reference loop may be standing in for a forgotten one.
    """
    names = sorted(set(map(_portable, loops)))
    if not (baseline and baseline.loops):
        if baseline and names == ["reference"] and not named:
            raise LoopcheckError(
                f"{file} was not written: it names no loop, and this run plays the reference loop. "
                "Name your own loop; or, if the file is that one's, add `loop: reference` to it"
            )
        return tuple(names)
    strangers = [name for name in names if not belongs_to(baseline, name)]
    if (names and strangers == names) or "reference" in strangers:
        stranger = "reference" if "reference" in strangers else strangers[0]
        raise LoopcheckError(
            f"{file} was not written: it belongs to {', '.join(baseline.loops)}, and this run "
            f"plays {stranger}. Name that loop, or another baseline; if the loop was renamed, "
            f"change the file's `loop:` line to {stranger}"
        )
    return (*baseline.loops, *strangers)


def belongs_to(baseline: Baseline, loop: str) -> bool:
    """True too for a baseline that names no loop."""
    names, name = [_portable(each) for each in baseline.loops], _portable(loop)
    as_written = not names or any(_spell_the_same(each, name) for each in names)
    as_defined = (_spell_the_same(_as_defined(each), _as_defined(loop)) for each in names)
    return as_written or (name not in ADAPTERS and any(as_defined))


def _portable(name: str) -> str:
    """`name` without what differs between machines, or may be secret: full paths and settings."""
    name = _UNNAMED.sub(":<local>", hide(name))  # which outlives the renaming of a test
    if found := _FILE.fullmatch(name) if " " not in name else None:
        path = PurePath(found[1])
        parts = [path.name] if path.is_absolute() else [p for p in path.parts if p != ".."]
        return f"{'.'.join(parts)}:{found[2]}"
    paths = (PurePath(word) for word in name.split() if "=" not in word)
    words = (path.name if path.is_absolute() else path.as_posix() for path in paths)
    return _ADAPTER_AT.get(name) or " ".join(words) or name


def _spell_the_same(one: str, other: str) -> bool:
    """pytest's import modes differ in how many packages they put before a module."""
    short, long = sorted((one, other), key=len)
    return short == long or (":" in short and long.endswith(f".{short}"))


def _as_defined(name: str) -> str:
    """The name that a function has under pytest, for one that was imported or made elsewhere."""
    if _IMPORTABLE.fullmatch(name) or _FILE.fullmatch(name):
        with suppress(LoopcheckError):  # it was renamed, or only pytest can import it
            return name_of(function_named(name))
    return _portable(name)
