"""`[tool.loopcheck]` in pyproject.toml, which the command line and pytest share."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

import msgspec

from loopcheck.cassette.catalogue import CATALOGUE
from loopcheck.data.errors import LoopcheckError, unknown
from loopcheck.data.names import DialectName, Tier
from loopcheck.profiles import server_in
from loopcheck.subjects.command import Command

_UNREADABLE = (ValueError, TypeError, AttributeError, RecursionError, msgspec.MsgspecError)


class Settings(msgspec.Struct, frozen=True, rename="kebab"):
    loop: str | None = None
    command: str | None = None
    catalogue: bool = True  # False plays only `cassettes`
    cassettes: tuple[Path, ...] = ()
    tiers: tuple[Tier, ...] = ()
    groups: tuple[str, ...] = ()
    dialects: tuple[DialectName, ...] = ()
    exclude: tuple[str, ...] = ()
    profile: str | None = None
    reject: bool = False
    baseline: Path | None = None
    new_cases: bool = False
    strict: bool = False
    time_scale: Annotated[float, msgspec.Meta(gt=0, le=1000)] = 1.0

    @property
    def sources(self) -> tuple[Path, ...]:
        """The files and folders that hold the project's cases."""
        return (CATALOGUE, *self.cassettes) if self.catalogue else self.cassettes

    def overridden_by(self, options: Mapping[str, Any]) -> Self:
        """These settings with the options that were given, which are those that are truthy."""
        changes = {name: options[name] for name in self.__struct_fields__ if options.get(name)}
        if "loop" in changes or "command" in changes:
            changes = {"loop": None, "command": None} | changes
        # The options add to what is excluded, except that a case asked for by its id must play.
        stored = () if options.get("ids") else self.exclude
        changes["exclude"] = (*stored, *changes.get("exclude", ()))
        settings = msgspec.structs.replace(self, **changes)
        if settings.loop and settings.command:
            raise LoopcheckError("give a loop or a command, not both")
        server_in(settings.profile)  # refuses an unknown name
        return settings


def load_settings(folder: Path) -> Settings:
    """From the nearest pyproject.toml at or above `folder`. Its paths are relative to it."""
    files = (parent / "pyproject.toml" for parent in (folder, *folder.parents))
    if not (file := next(filter(Path.is_file, files), None)):
        return Settings()
    try:
        table = tomllib.loads(file.read_text("utf-8-sig")).get("tool", {}).get("loopcheck", {})
        for key in table:
            if key not in Settings.__struct_encode_fields__:
                raise ValueError(unknown("setting", key, Settings.__struct_encode_fields__))
        settings = msgspec.convert(table, Settings, dec_hook=lambda _, path: file.parent / path)
        server_in(settings.profile)
    except (*_UNREADABLE, LoopcheckError) as error:
        raise LoopcheckError(f"{file}: [tool.loopcheck]: {error}") from None
    return settings


def loop_of(settings: Settings) -> str | Command:
    return Command(settings.command) if settings.command else settings.loop or "reference"
