"""Rosters: reading them, and putting their units on the table."""

import re
import tomllib
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import Field

from engine.common.names import namesake, unused
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.parts.rosters import Roster, Unclear
from engine.uploads.roster_file import UnitList
from engine.uploads.user_files import Upload, admit, validate
from rules.voidsiege.model.battle import Battle, Unit
from rules.voidsiege.model.commands import data
from rules.voidsiege.model.geometry import TABLE, Point
from rules.voidsiege.model.profiles import MAX_UNITS, Profile
from rules.voidsiege.model.words import listing, match, tr
from rules.voidsiege.rosters import csv_import, tables

_FRONT_LINES = (14.0, 34.0)
_ABREAST = 9
_TOML_LINE = re.compile(r"\s*(\[\[|(?!sep=)\w+\s*=)", re.IGNORECASE)


class RosterFile(UnitList):
    units: list[Profile] = Field(min_length=1, max_length=MAX_UNITS)

    def roster(self) -> Roster:
        return Roster([unit.model_dump(mode="json", exclude_defaults=True) for unit in self.units])


def read(upload: Upload) -> Roster:
    if _is_table(upload):
        return _from_table(tables.read(upload))
    file = admit(RosterFile, upload.toml(), upload.name)
    notes = []
    if unshielded := [unit.name for unit in file.units if unit.shield == 0]:
        notes.append(
            tr(
                "shield = 0 makes a vehicle of {unshielded}. For infantry, leave shield out.",
                unshielded=listing(unshielded),
            )
        )
    return replace(file.roster(), notes=notes)


def _from_table(table: tables.Table) -> Roster:
    def roster(reading: csv_import.Reading) -> Roster:
        return replace(admit(RosterFile, {"units": reading.units}, table.source).roster(), notes=reading.notes)

    together = csv_import.read(table, join=True)
    if not together.joined:
        return roster(together)
    readings, refusals = {}, []
    for label, join in ((tr("One unit with all the weapons"), True), (tr("Separate units"), False)):
        try:
            readings[label] = roster(csv_import.read(table, join))
        except Refusal as refusal:  # One reading alone may pass a limit.
            refusals.append(refusal)
    if not readings:
        raise refusals[0]
    names = tables.some(list(dict.fromkeys(together.joined)))
    raise Unclear(
        tr(
            "{source} has rows with the same name and figures, but different weapons: {names}. Are such "
            "rows one unit, or separate units?",
            source=table.source,
            names=names,
        ),
        readings,
    )


def _is_table(upload: Upload) -> bool:
    name = upload.name.casefold()
    if upload.zipped or name.endswith((".csv", ".tsv")):
        return True
    return not name.endswith(".toml") and not any(map(_TOML_LINE.match, upload.unfenced().splitlines()))


@cache
def starters() -> dict[str, RosterFile]:
    return {name: RosterFile(**force) for name, force in tomllib.loads(data("starters.toml")).items()}


def starter(seat: Seat, name: str | None) -> Roster:
    return starters()[match(name, starters(), tr("starter force")) if name else list(starters())[seat]].roster()


def enlist(battle: Battle, seat: Seat, units: list[dict[str, Any]]) -> None:
    for entry in units:
        profile = validate(Profile, entry, tr("The unit"))
        if (old := namesake(profile.name, battle.units)) and battle.units[old].seat == seat and not battle.turn:
            del battle.units[old]
        mine = sum(unit.seat == seat for unit in battle.units.values())
        if mine >= MAX_UNITS:
            raise Refusal(tr("A side may have at most {max_units} units.", max_units=MAX_UNITS))
        # Both sides may bring the same roster.
        profile = profile.model_copy(update={"name": unused(profile.name, battle.units)})
        battle.units[profile.name] = Unit(
            seat=seat,
            profile=profile,
            at=profile.at or _place_in_line(seat, mine),
            models=profile.models - profile.lost,
            damage=profile.damage,
            cover=profile.cover,
            host=profile.host,
            marked=profile.marked,
            shield=profile.shield,
            restrictions=_restrictions(battle, profile),
        )


def _restrictions(battle: Battle, profile: Profile) -> list[str]:
    try:
        return sorted({match(name, battle.restrictions, tr("restriction")) for name in profile.restrictions})
    except Refusal as refusal:
        raise Refusal(tr("{profile}, restrictions: {reason}", profile=profile.name, reason=refusal.reason)) from None


def _place_in_line(seat: Seat, number: int) -> Point:
    """From the middle of the side's front line outward, then in ranks behind it."""
    rank, file = divmod(number, _ABREAST)
    across = (file + 1) // 2 * (5 if file % 2 else -5)
    return _FRONT_LINES[seat] + rank * (2.1 if seat else -2.1), TABLE / 2 + across
