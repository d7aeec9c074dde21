"""Starts a gateway on loopback from its recipe."""

import os
import secrets
import shutil
import socket
import time
from pathlib import Path

import msgspec

from loopcheck.data.errors import LoopcheckError, unknown
from loopcheck.data.names import DIALECTS, DialectName
from loopcheck.data.secrets.hiding import hide
from loopcheck.data.text import clip, printable
from loopcheck.playback.server import HOST
from loopcheck.subjects.gateways.gateway import UPSTREAM
from loopcheck.subjects.last_output import how_it_ended, last_lines
from loopcheck.subjects.programs.install import installed
from loopcheck.subjects.programs.recipe import Install, is_recipe_file, read_recipe, recipe_names
from loopcheck.subjects.programs.templates import command_line
from loopcheck.subjects.programs.variables import variables_for
from loopcheck.subjects.programs.workspace import Workspace

GATEWAY_RECIPES = Path(__file__).with_name("recipes")
_START_SECONDS = 120
_LINES_SHOWN = 12


class RouteDef(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    model: str
    headers: tuple[str, ...] = ()
    clients: tuple[DialectName, ...] = DIALECTS  # those that the gateway takes on this route


class GatewayRecipe(msgspec.Struct, frozen=True):
    """`exec`, `env` and `files` may hold `{port}`, `{upstream}`, `{home}` and `{api_key}`."""

    exec: str
    routes: dict[DialectName, RouteDef]  # by the provider's dialect
    ready: str = ""  # what it prints once it has started, if it listens before that
    paths: dict[DialectName, str] = {}  # of a client's base URL, where it is not the vendor's
    files: dict[str, str] = {}
    env: dict[str, str | int | bool] = {}
    name: str = ""
    install: Install | None = None
    folder: str = ""  # where the relative paths in `exec` begin


def gateway_recipe(name: str) -> GatewayRecipe:
    """A shipped one, as in `litellm` or `litellm@1.108.22`, or else a file."""
    if is_recipe_file(name):
        return read_recipe(Path(name), GatewayRecipe)
    base, _, version = name.partition("@")
    if base not in (known := recipe_names(GATEWAY_RECIPES)):
        raise LoopcheckError(unknown("gateway", base, known))
    recipe = read_recipe(GATEWAY_RECIPES / f"{base}.yaml", GatewayRecipe)
    if not (version and recipe.install):
        return recipe
    install = msgspec.structs.replace(recipe.install, version=version)
    return msgspec.structs.replace(recipe, install=install)


class StartedGateway:
    """It has a home of its own, and none of the user's keys."""

    def __init__(self, recipe: GatewayRecipe, upstream: str, time_scale: float) -> None:
        self._name, install = recipe.name, recipe.install
        self.versions = {install.package.partition("[")[0]: install.version} if install else {}
        folders = [str(installed(install))] if install else []
        with socket.create_server((HOST, 0)) as free:
            self._port = free.getsockname()[1]
        self.api_key = f"sk-{secrets.token_hex(32)}"  # a gateway may refuse a weak one
        self.origin, self._workspace = f"http://{HOST}:{self._port}", Workspace()
        try:
            self._start(recipe, upstream, folders)
            self._wait(recipe.ready, _START_SECONDS * time_scale)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._workspace.close()

    def how_it_ended(self) -> str:
        """Empty while it runs."""
        if (status := self._child.poll()) is None:
            return ""
        return f"{self._name} {how_it_ended(status)}{self._last_output()}"

    def _start(self, recipe: GatewayRecipe, upstream: str, folders: list[str]) -> None:
        home = str(self._workspace.home)

        def filled(text: object) -> str:
            text = str(text).replace("{port}", str(self._port)).replace(UPSTREAM, upstream)
            return text.replace("{home}", home).replace("{api_key}", self.api_key)

        line = command_line(recipe.exec, Path(recipe.folder), recipe.files)
        for place, text in recipe.files.items():
            self._workspace.write(place, filled(text))
        variables = variables_for(Path(line.words[0]).name, upstream, {"home": home})
        variables |= {name: filled(value) for name, value in (recipe.env | line.variables).items()}
        variables["PATH"] = os.pathsep.join([*folders, variables.get("PATH", os.defpath)])
        words = list(map(filled, line.words))
        if not shutil.which(words[0], path=variables["PATH"]):
            raise LoopcheckError(f"cannot start {self._name}: {words[0]} is not on the PATH")
        self._log = self._workspace.root / "output"
        with self._log.open("wb") as output:
            self._child = self._workspace.start(words, variables, output, output)

    def _wait(self, ready: str, seconds: float) -> None:
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            if ending := self.how_it_ended():
                raise LoopcheckError(f"cannot start the gateway: {ending}")
            with socket.socket() as trial:
                if not trial.connect_ex((HOST, self._port)) and ready in self._output():
                    return
            time.sleep(0.05)
        problem = f"{self._name} is not ready on {{port}} after {seconds:g} s"
        raise LoopcheckError(problem + self._last_output())

    def _output(self) -> str:
        """The end of it."""
        with self._log.open("rb") as output:
            output.seek(max(0, self._log.stat().st_size - (1 << 16)))
            return output.read().decode(errors="replace")

    def _last_output(self) -> str:
        lines = hide(self._output()).strip().splitlines()
        said = last_lines("\n".join(map(clip, lines)), _LINES_SHOWN)
        return printable(f":\n{said}") if said else ""
