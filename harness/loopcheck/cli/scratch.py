"""Keeps Hypothesis from leaving a folder of its own where the user ran a command."""

from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory


@contextmanager
def no_hypothesis_folder() -> Iterator[None]:
    from hypothesis.configuration import set_hypothesis_home_dir  # slow to import

    with TemporaryDirectory(prefix="loopcheck-") as folder:
        set_hypothesis_home_dir(folder)
        try:
            yield
        finally:
            set_hypothesis_home_dir(None)
