"""Writes a file whole or not at all."""

import os
from pathlib import Path


def real_path(path: Path) -> Path:
    """As `Path.resolve`, which before Python 3.13 raises RuntimeError on a cycle of links."""
    return Path(os.path.realpath(path))


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` in one step, making its folder if need be."""
    if path.exists() and not path.is_file():  # such as /dev/stdout, which must stay what it is
        path.write_bytes(data)
        return
    path = real_path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
