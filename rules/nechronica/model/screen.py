"""The Necromancer's screen: which pawns the players may know of at all."""

from engine.common.stored import Seat
from rules.nechronica.model.battle import Battle, Combatant
from rules.nechronica.model.terms import NECROMANCER


def behind_screen(battle: Battle, unit: Combatant) -> bool:
    """Say whether it is a secret that the unit exists. That goes for a reserve, and for any pawn before the battle."""
    return unit.status == "reserve" or not (unit.doll or battle.under_way)


def known_to(battle: Battle, viewer: Seat | None) -> Battle:
    """Return the battle without the units that are kept from `viewer`. No viewer stands for the whole channel."""
    units = {
        name: unit
        for name, unit in battle.units.items()
        if viewer in (unit.seat, NECROMANCER) or not behind_screen(battle, unit)
    }
    return battle.model_copy(update={"units": units})
