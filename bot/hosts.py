"""Hosts that erase their disk at every deploy, known by the environment variables that they set."""

import os
from pathlib import Path
from typing import NamedTuple

from bot.config import Config, DatabaseUrl, SetupError, sqlite_file


class Host(NamedTuple):
    name: str
    variables: tuple[str, ...]
    cure: str


_ON_A_VOLUME = "at /data and set DATABASE_URL=sqlite:////data/referee.db, or set it to a PostgreSQL database."
_RAILWAY = Host(
    "Railway",
    ("RAILWAY_ENVIRONMENT", "RAILWAY_ENVIRONMENT_ID", "RAILWAY_ENVIRONMENT_NAME", "RAILWAY_PROJECT_ID"),
    f"Attach a volume {_ON_A_VOLUME}",
)
_HOSTS = (
    _RAILWAY,
    Host("Fly", ("FLY_APP_NAME", "FLY_MACHINE_ID", "FLY_ALLOC_ID"), f"Mount a volume {_ON_A_VOLUME}"),
    Host("Render", ("RENDER", "RENDER_SERVICE_ID"), f"Add a disk {_ON_A_VOLUME}"),
    Host("Heroku", ("DYNO",), "Set DATABASE_URL to a PostgreSQL database or, on Dokku, to a file in mounted storage."),
)
_NOT_VOLUMES = ("/", "/app", "/tmp", "/var/tmp", "/run", "/dev", "/dev/shm", "/opt/render", "/opt/render/project")
"""Hosts mount these themselves, afresh for each deploy."""


def require_lasting_disk(config: Config) -> None:
    """Refuse an SQLite database, or its daily backups, that the next deploy would erase."""
    require_lasting_database(config.url)
    if sqlite_file(config.url) and (host := _erasing(config.backups)):
        raise SetupError(
            f"{host.name} erases {config.backups} at every deploy, and the backups with it. "
            "Unset BACKUP_DIR, or set it to a folder on a volume."
        )


def require_lasting_database(url: DatabaseUrl) -> None:
    if (file := sqlite_file(url)) and (host := _erasing(file.parent)):
        raise SetupError(f"{host.name} erases {file} at every deploy, and every game with it. {host.cure}")


def _erasing(folder: Path) -> Host | None:
    host = next((each for each in _HOSTS if any(map(os.environ.get, each.variables))), None)
    return None if host is None or _on_a_volume(host, folder.resolve()) else host


def _on_a_volume(host: Host, folder: Path) -> bool:
    if host is _RAILWAY and (volume := os.environ.get("RAILWAY_VOLUME_MOUNT_PATH")):
        return folder.is_relative_to(Path(volume).resolve())
    mount = next((each for each in (folder, *folder.parents) if os.path.ismount(each)), Path("/"))
    return mount.as_posix() not in _NOT_VOLUMES
