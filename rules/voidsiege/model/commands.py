"""What a command is made of. The commands themselves are data."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

from pydantic import Field

from engine.common.names import Name
from engine.uploads.user_files import UserTable

Trigger = Literal["activation", "targeted", "friend-targeted", "enemy-moves", "enemy-charges", "enemy-command"]
Timing = Literal["default", "before-attack", "before-shooting", "before-charge", "before-original"]
Window = Literal["as-original", "never", "always"]


SNAP_FIRE, COVERING_FIRE = "Snap Fire", "Covering Fire"  # not shown


class Restrictions(UserTable):
    """What each part of a command applies, if that part happens."""

    move: list[Name] = []
    effect: list[Name] = []
    attack: list[Name] = []

    @property
    def all(self) -> set[str]:
        return {*self.move, *self.effect, *self.attack}


class Command(UserTable):
    name: Name
    rule: str
    triggers: list[Trigger] = Field(min_length=1)
    timing: Timing = "default"
    """When it resolves as a response. Anything but the default is an explicit timing exception."""
    window: Window = "as-original"
    move: float = Field(0, ge=0, le=10)
    """How far it moves, in multiples of the unit's Move."""
    stops_at_cover: bool = False
    draws_snap_fire: bool = False
    carries_charge: bool = False
    attack: Literal["shoot", "snap"] | None = None
    effect: Literal["defend", "ditch", "rally", "tap", "cap", "players"] | None = None
    restrictions: Restrictions = Restrictions()
    never_blocked: bool = False
    while_engaged: bool = False
    needs_unit: bool = True
    ruling: str | None = None
    ruled: list[str] = []

    @property
    def mines(self) -> bool:
        """It needs a unit by an objective, but does not activate it."""
        return self.effect in ("tap", "cap")

    def source(self, key: str, otherwise: str | None = None) -> str:
        """The rule behind one of this command's keys."""
        return self.ruling if self.ruling and key in self.ruled else otherwise or self.rule


def data(name: str) -> str:
    return (files("rules.voidsiege") / "data" / name).read_text(encoding="utf-8")


@cache
def standard() -> dict[str, Command]:
    return {entry["name"]: Command(**entry) for entry in tomllib.loads(data("commands.toml"))["commands"]}


def in_play(older: bool, mining: bool, overrun: float, snap_fire_restricts: bool) -> dict[str, Command]:
    """The commands under one table's settings."""
    snap = standard()[SNAP_FIRE]
    changes: dict[str, dict[str, object]] = {
        "Overrun": {"move": overrun},
        "Ditch": {"draws_snap_fire": older},
        SNAP_FIRE: {
            "triggers": [*snap.triggers, "targeted"] if older else snap.triggers,
            "restrictions": Restrictions(attack=["Shoot"] if snap_fire_restricts else []),
        },
    }
    return {
        name: each.model_copy(update=changes.get(name)) for name, each in standard().items() if mining or not each.mines
    }
