"""Where the catalogue is, and which version it has."""

from pathlib import Path

CATALOGUE_VERSION = 3
# From this version on, a server's own cases need its profile, and some lapses only warn.
FAIR_SINCE = 3

_PACKAGE = Path(__file__).parents[1]
# A wheel has the catalogue inside the package; a checkout has it at the top level.
_ROOT = _PACKAGE if (_PACKAGE / "cassettes").is_dir() else _PACKAGE.parents[1]
CATALOGUE = _ROOT / "cassettes"
GATEWAY_CASES = _PACKAGE / "cassette" / "gateway"  # each has an id that begins with `gateway/`
LISTED = (CATALOGUE, GATEWAY_CASES)


def file_of(case_id: str) -> Path | None:
    """Where the catalogue keeps the case of this id, if it has one."""
    root = GATEWAY_CASES.parent if case_id.startswith("gateway/") else CATALOGUE
    path = root / f"{case_id}.yaml"
    return path if path.is_file() else None


def file_named(name: Path) -> Path:
    """`name` where there is such a file; or else that of the catalogue's case with this id."""
    return name if name.exists() else file_of(name.as_posix()) or name
