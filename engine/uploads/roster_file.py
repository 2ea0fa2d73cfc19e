"""What every game's roster file shares."""

from collections.abc import Sequence
from typing import Any, Protocol

import tomli_w
from pydantic import field_validator

from engine.common.language import tr
from engine.common.names import repeated
from engine.uploads.user_files import UserTable


class Named(Protocol):
    @property
    def name(self) -> str: ...


class UnitList(UserTable):
    """A game's subclass adds `units`, with its own kind of profile and its own limit."""

    name: str = ""

    @field_validator("units", check_fields=False)
    @classmethod
    def _names_differ(cls, units: Sequence[Named]) -> Sequence[Named]:
        if name := repeated([unit.name for unit in units]):
            raise ValueError(tr("Two units are called {name}; give each its own name", name=name))
        return units


def write(units: list[dict[str, Any]]) -> bytes:
    return tomli_w.dumps({"units": units}).encode()
