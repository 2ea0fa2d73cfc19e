"""A soak takes minutes and cannot be repeated exactly, so it reports every failed check and keeps its evidence."""

import shutil
import tempfile
import traceback
from contextlib import contextmanager
from pathlib import Path

_failed = []


def expect(holds, otherwise):
    """Like `assert`, except that the checks after it are still made. Returns whether it held."""
    if not holds:
        _failed.append(otherwise)
    return bool(holds)


@contextmanager
def carrying_on():
    """Whatever is raised in here counts as one failed check."""
    try:
        yield
    except Exception:
        _failed.append(traceback.format_exc())


@contextmanager
def reporting():
    """Gives a folder for the bot, which is kept unless every check holds."""
    _failed.clear()
    folder = Path(tempfile.mkdtemp(prefix="referee-soak-"))
    with carrying_on():
        yield folder
    if _failed:
        heading = f"Failed checks: {len(_failed)}. The database and the bot's output are kept in {folder}"
        raise AssertionError("\n".join([heading, *(f"- {each}" for each in dict.fromkeys(_failed)), heading]))
    shutil.rmtree(folder)
