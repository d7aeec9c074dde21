"""Says how a program is run: on the command line, in a recipe file, or in one that is shipped."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

import msgspec
from msgspec.structs import replace

from loopcheck.data.errors import LoopcheckError, unknown
from loopcheck.files import naming, read_content
from loopcheck.files.yaml_reader import read_yaml

RECIPES = Path(__file__).with_name("recipes")
_Recipe = TypeVar("_Recipe", bound=msgspec.Struct)


class Install(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Where the program comes from, if it is not on the PATH."""

    registry: Literal["npm", "pypi"]
    package: str
    version: str
    beside: tuple[str, ...] = ()  # further packages, as the registry's installer takes them


class Program(msgspec.Struct, frozen=True, rename="kebab", omit_defaults=True):
    """A program that is run once for each task. `exec` is a command line with placeholders."""

    exec: str
    exec_next: str | None = None  # continues the conversation
    files: dict[str, str] = {}  # templates, by their place in the working folder or under `~/`
    env: dict[str, str | int | bool] = {}
    port: Annotated[int, msgspec.Meta(ge=1, le=65535)] | None = None  # for a service to call
    tools: tuple[Any, ...] | None = None  # where it can take no others over MCP
    answer_tool: str = ""  # the one tool of its own that the model may call
    name: str = ""
    install: Install | None = None
    pinned: bool = False  # it is the version in `install`, whatever is on the PATH
    folder: str = ""  # where the relative paths in `exec` begin; by default the current one

    def __hash__(self) -> int:
        return hash(self.exec)

    @classmethod
    def recipe(cls, name: str | PathLike[str]) -> Self:
        """A shipped recipe, as in `opencode` or `opencode@1.19.5`, or else a recipe file."""
        if is_recipe_file(str(name)):
            return read_recipe(Path(name), cls)
        base, at, version = str(name).partition("@")
        if base not in recipe_names():
            raise LoopcheckError(unknown("program", base, recipe_names()))
        program = replace(read_recipe(RECIPES / f"{base}.yaml", cls), folder="")
        if not (at and program.install):
            return program
        install = replace(program.install, version=version or program.install.version)
        return replace(program, install=install, pinned=True)


def read_recipe(path: Path, kind: type[_Recipe]) -> _Recipe:
    """`kind` has a `name` and a `folder`, which come from the path."""
    keys = [key for key in kind.__struct_encode_fields__ if key not in ("pinned", "folder")]
    with naming(path):
        fields = read_yaml(read_content(path))
        for key in fields if isinstance(fields, dict) else ():
            if key not in keys:
                raise LoopcheckError(unknown("key", key, keys))
        try:
            recipe = msgspec.convert(fields, kind)
        except msgspec.ValidationError as error:
            raise LoopcheckError(f"it is no recipe: {error}") from None
    name = fields.get("name") or path.stem
    return replace(recipe, name=name, folder=str(path.absolute().parent))


def recipe_names(folder: Path = RECIPES) -> list[str]:
    return sorted(path.stem for path in folder.glob("*.yaml"))


def is_recipe_file(name: str) -> bool:
    return Path(name).suffix.lower() in (".yaml", ".yml") or Path(name).name != name


def templates(options: Iterable[str], folder: Path) -> dict[str, str]:
    """Each option is `PLACE=TEMPLATE`, or a template that keeps its name."""
    files = {}
    for option in options:
        place, _, source = option.partition("=")
        if Path(place).is_relative_to(Path.home()) and source:  # the shell has expanded a `~`
            place = f"~/{Path(place).relative_to(Path.home())}"
        with naming(path := folder / Path(source or place).expanduser()):
            try:
                files[place if source else path.name] = read_content(path).decode()
            except UnicodeDecodeError:
                raise LoopcheckError("a template must be text in UTF-8") from None
    return files
