"""Operational Data: a unit as its player wrote it down."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from engine.common.language import tr
from engine.common.names import Name, namesake
from engine.uploads.user_files import UserTable
from rules.voidsiege.model.geometry import TABLE

MAX_UNITS, MAX_MODELS, MAX_DICE = 60, 100, 400
Coordinate = Annotated[float, Field(ge=0, le=TABLE)]


class Weapon(UserTable):
    name: Name
    force: int = Field(ge=0, le=20)
    range: float | None = Field(None, gt=0, le=200)
    rof: int | None = Field(None, ge=1, le=MAX_DICE)
    att: int | None = Field(None, ge=1, le=MAX_DICE)
    rules: list[Name] = Field([], max_length=20)

    @model_validator(mode="after")
    def _has_a_use(self) -> Self:
        if (self.range is None) != (self.rof is None) or not (self.rof or self.att):
            raise ValueError(tr("a weapon needs both range and rof to shoot, or att to fight"))
        return self


class Profile(UserTable, frozen=True):
    name: Name
    models: int = Field(ge=1, le=MAX_MODELS)
    move: float = Field(ge=0, le=TABLE)
    resolve: int = Field(ge=1, le=20)
    hp: int = Field(ge=1, le=100)
    lock: int = Field(ge=1, le=6)
    cost: int = Field(0, ge=0, le=10_000)
    shield: int | None = Field(None, ge=0, le=30)
    """Makes it a vehicle."""
    weapons: list[Weapon] = Field([], max_length=12)
    rules: list[Name] = Field([], max_length=20)

    # Where the unit starts, and its condition in a game already under way.
    at: tuple[Coordinate, Coordinate] | None = None
    reserve: bool = False
    cover: int = Field(0, ge=0, le=10)
    host: int = Field(0, ge=0, le=6)
    marked: int = Field(0, ge=0, le=6)
    lost: int = Field(0, ge=0)
    damage: int = Field(0, ge=0)
    restrictions: list[Name] = Field([], max_length=10)

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        for number, weapon in enumerate(self.weapons):
            if (dice := self.models * max(weapon.rof or 0, weapon.att or 0)) > MAX_DICE:
                raise ValueError(
                    tr(
                        "{weapon} would roll {dice} dice; the limit is {max_dice} an attack",
                        weapon=weapon.name,
                        dice=dice,
                        max_dice=MAX_DICE,
                    )
                )
            if namesake(weapon.name, (other.name for other in self.weapons[:number])):
                raise ValueError(tr("two weapons are called {weapon}", weapon=weapon.name))
        if self.lost >= self.models or self.damage >= self.hp:
            raise ValueError(tr("lost must be less than models, and damage less than hp"))
        return self
