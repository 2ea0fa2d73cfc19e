"""Keeping the database and its backups from the machine's other users, since they hold the seeds."""

import os
from contextlib import suppress
from pathlib import Path

COMPANIONS = ("-wal", "-shm", "-journal")
"""The endings of the files that SQLite keeps beside a database."""


def with_companions(database: Path) -> list[Path]:
    return [database, *(Path(f"{database}{ending}") for ending in COMPANIONS)]


def make_folder(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)


def prepare(database: Path) -> None:
    """Create the file before SQLite does, which gives the companions the same mode."""
    # An existing file is never opened: closing it would drop this process's locks on it.
    with suppress(OSError):  # If the file cannot be made, SQLite says why.
        os.close(os.open(database, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    restrict(*with_companions(database))


def restrict(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):  # It is missing or somebody else's, or its disk has no modes.
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)
