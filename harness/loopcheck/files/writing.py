"""Writes a file whole or not at all."""

import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class WriteError(OSError):
    def __str__(self) -> str:
        return f"cannot write {self.filename}: {self.strerror}"


def real_path(path: Path) -> Path:
    """As `Path.resolve`, which before Python 3.13 raises RuntimeError on a cycle of links."""
    return Path(os.path.realpath(path))


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` in one step, making its folder if need be."""
    with writing(path):
        if path.exists() and not path.is_file():  # such as /dev/stdout, which must stay what it is
            path.write_bytes(data)
            return
        draft = _folder_for(path) / f".{os.urandom(8).hex()}.tmp"
        try:
            draft.write_bytes(data)
            draft.replace(real_path(path))
        finally:
            draft.unlink(missing_ok=True)


def require_writable(path: Path) -> None:
    """Find a bad path before the work whose result it is to hold."""
    with writing(path):
        if path.is_dir():
            path.open("ab").close()
        elif path.is_file() or not path.exists():
            try_folder(path)


def try_folder(path: Path) -> None:
    """Raises if no file can be made in the nearest folder above `path` that exists."""
    folder = next(each for each in real_path(path).parents if each.exists())
    tempfile.TemporaryFile(dir=folder).close()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Take turns with other processes that read `path` and then replace it."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    with writing(path):
        folder = os.open(_folder_for(path), os.O_RDONLY)  # the file itself gets replaced
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Name `path` in whatever goes wrong: a full disk names no file, or else a draft."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise WriteError(error.errno, error.strerror, str(path)) from None


def _folder_for(path: Path) -> Path:
    folder = real_path(path).parent
    folder.mkdir(parents=True, exist_ok=True)
    return folder
