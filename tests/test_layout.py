"""What import-linter cannot check: cycles through an `__init__`, and one class for one name."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

from loopcheck import reference

SOURCE = Path(__file__).parents[1] / "harness"
MODULES = {
    ".".join(file.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__"): file
    for file in SOURCE.rglob("*.py")
}


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in names)


def test_no_module_imports_itself_by_way_of_others():
    """Imports inside functions and under TYPE_CHECKING count too."""
    TopologicalSorter({name: set(imported_by(file)) for name, file in MODULES.items()}).prepare()


def test_no_two_classes_share_a_name():
    """The reference loop is a library of its own, whose public names users import from it."""
    classes = Counter(
        node.name
        for module, file in MODULES.items()
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.ClassDef)
        and not (module.startswith("loopcheck.reference") and node.name in reference.__all__)
    )
    assert [name for name, count in classes.items() if count > 1] == []
