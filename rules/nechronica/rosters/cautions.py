"""What a roster may hold but probably should not. The Necromancer has the last word, so none of it is refused."""

from engine.common.stored import Seat
from rules.nechronica.model.battle import Battle, Combatant
from rules.nechronica.model.terms import TREASURE
from rules.nechronica.model.words import listing, tr

_BARRED = {"horror": ("Gauntlet", "Crab Legs", "Extra Legs"), "legion": ("Extra Legs",)}  # not shown
"""By the publisher's FAQ. Each of these works on a location."""


def cautions(battle: Battle, seat: Seat) -> list[str]:
    units = [unit for unit in battle.units.values() if unit.seat == seat]
    found = [caution for unit in units for caution in (*_barred_parts(unit), *_strays(battle, unit))]
    return found + _shared_uniques(units)


def _barred_parts(unit: Combatant) -> list[str]:
    found = []
    for part in unit.parts:
        if part.maneuver.name in _BARRED.get(unit.kind, ()):
            found.append(
                tr(
                    "{unit} has {part}, which the FAQ does not allow a {kind}.",
                    unit=unit.name,
                    part=part.name,
                    kind=unit.kind.title(),
                )
            )
        elif part.maneuver.name == "African Throwing Knife" and not unit.doll:  # not shown
            found.append(
                tr(
                    "{unit} has {part}, which the FAQ allows a pawn only if it never picks Stagger.",
                    unit=unit.name,
                    part=part.name,
                )
            )
    return found


def _strays(battle: Battle, unit: Combatant) -> list[str]:
    strays = [each.toward for each in unit.fetters if each.toward != TREASURE and each.toward not in battle.units]
    if not strays:
        return []
    return [
        tr(
            "{unit} has fetters toward people who are not here yet: {strays}. If they are from another "
            "table, /roster edit can remove them, or rename them for a sister.",
            unit=unit.name,
            strays=listing(strays),
        )
    ]


def _shared_uniques(units: list[Combatant]) -> list[str]:
    owners: dict[str, list[str]] = {}
    for unit in units:
        for name in dict.fromkeys(part.maneuver.name for part in unit.parts if part.maneuver.unique):
            owners.setdefault(name, []).append(unit.name)
    return [
        tr("Only one pawn in a scenario may have {name}, and {names} each have it.", name=name, names=listing(names))
        for name, names in owners.items()
        if len(names) > 1
    ]
