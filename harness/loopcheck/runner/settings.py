"""`[tool.loopcheck]` in pyproject.toml, which the command line and pytest share."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

import msgspec

from loopcheck.cassette.catalogue import CATALOGUE, GATEWAY_CASES
from loopcheck.data.errors import LoopcheckError, unknown
from loopcheck.data.names import DialectName, Tier
from loopcheck.profiles import server_in
from loopcheck.subjects.command import Command
from loopcheck.subjects.gateways.gateway import Gateway
from loopcheck.subjects.programs.recipe import Program, is_recipe_file, templates

_SUBJECTS = ("loop", "command", "exec", "program", "url", "recipe")
_FOR_PROGRAMS = ("exec_next", "config", "port")
_FOR_GATEWAYS = ("upstream_port", "route", "client", "header")
SUBJECT_KEYS = (*_SUBJECTS, *_FOR_PROGRAMS, *_FOR_GATEWAYS)
_UNREADABLE = (ValueError, TypeError, AttributeError, RecursionError, msgspec.MsgspecError)


class Settings(msgspec.Struct, frozen=True, rename="kebab"):
    loop: str | None = None
    command: str | None = None
    exec: str | None = None
    program: str | None = None
    exec_next: str | None = None
    config: tuple[str, ...] = ()
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)] | None = None
    url: str | None = None
    recipe: str | None = None
    upstream_port: Annotated[int, msgspec.Meta(ge=1, le=65535)] | None = None
    route: tuple[str, ...] = ()
    client: DialectName | None = None
    header: tuple[str, ...] = ()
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
    folder: Path = Path()  # where the paths of a program begin; no key of the file

    @property
    def subject(self) -> str | None:
        """What is to be tested, as the user wrote it."""
        return self.loop or self.command or self.exec or self.program or self.gateway

    @property
    def gateway(self) -> str | None:
        return self.url or self.recipe

    @property
    def sources(self) -> tuple[Path, ...]:
        """The files and folders that hold the project's cases."""
        return self.sources_for(is_gateway=bool(self.gateway))

    def sources_for(self, *, is_gateway: bool) -> tuple[Path, ...]:
        listed = (CATALOGUE, GATEWAY_CASES) if is_gateway else (CATALOGUE,)
        return (*listed, *self.cassettes) if self.catalogue else self.cassettes

    def overridden_by(self, options: Mapping[str, Any]) -> Self:
        """These settings with the options that were given, which are those that are truthy."""
        for name in _SUBJECTS:
            if options.get(name) == "":  # as from a variable that is not set
                raise LoopcheckError(f"`{name}` is empty")
        changes = {name: options[name] for name in self.__struct_fields__ if options.get(name)}
        if changes.keys() & _SUBJECTS:
            fresh = Settings()
            changes = {name: getattr(fresh, name) for name in SUBJECT_KEYS} | changes
            # A printed command repeats the settings, whose paths still begin at their file.
            if self.subject not in filter(None, map(changes.get, _SUBJECTS)):
                changes["folder"] = fresh.folder
        for name in {"config", "route", "header"} & changes.keys():
            changes[name] = tuple(changes[name])
        # The options add to what is excluded, except that a case asked for by its id must play.
        stored = () if options.get("ids") else self.exclude
        changes["exclude"] = (*stored, *changes.get("exclude", ()))
        settings = msgspec.structs.replace(self, **changes)
        if len(named := [name for name in _SUBJECTS if getattr(settings, name)]) > 1:
            raise LoopcheckError(f"give `{named[0]}` or `{named[1]}`, not both")
        for name in () if settings.exec or settings.program else _FOR_PROGRAMS:
            if getattr(settings, name):
                raise LoopcheckError(f"`{name.replace('_', '-')}` goes with `exec` or `program`")
        for name in () if settings.gateway else _FOR_GATEWAYS:
            if getattr(settings, name):
                raise LoopcheckError(f"`{name.replace('_', '-')}` goes with `url` or `recipe`")
        server_in(settings.profile)  # refuses an unknown name
        return settings


_KEYS = [key for key in Settings.__struct_encode_fields__ if key != "folder"]


def load_settings(folder: Path) -> Settings:
    """From the nearest pyproject.toml at or above `folder`. Its paths are relative to it."""
    files = (parent / "pyproject.toml" for parent in (folder, *folder.parents))
    if not (file := next(filter(Path.is_file, files), None)):
        return Settings()
    try:
        table = tomllib.loads(file.read_text("utf-8-sig")).get("tool", {}).get("loopcheck", {})
        for key in table:
            if key not in _KEYS:
                raise ValueError(unknown("setting", key, _KEYS))
        settings = msgspec.convert(table, Settings, dec_hook=lambda _, path: file.parent / path)
        server_in(settings.profile)
    except (*_UNREADABLE, LoopcheckError) as error:
        raise LoopcheckError(f"{file}: [tool.loopcheck]: {error}") from None
    return msgspec.structs.replace(settings, folder=file.parent)


def loop_of(settings: Settings) -> str | Command | Program | Gateway:
    if settings.gateway:
        recipe = settings.recipe or ""
        return Gateway(
            settings.url or "",
            settings.upstream_port or 0,
            settings.route,
            settings.client or Gateway.client,
            settings.header,
            settings.folder / recipe if is_recipe_file(recipe) else recipe,
        )
    if settings.exec:
        program = Program(settings.exec, folder=str(settings.folder))
    elif name := settings.program:
        program = Program.recipe(settings.folder / name if is_recipe_file(name) else name)
    else:
        return Command(settings.command) if settings.command else settings.loop or "reference"
    return msgspec.structs.replace(
        program,
        exec_next=settings.exec_next or program.exec_next,
        files=program.files | templates(settings.config, settings.folder),
        port=settings.port or program.port,
    )
