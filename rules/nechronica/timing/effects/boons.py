"""Giving an effect that lasts, and ending it early."""

from collections.abc import Collection
from typing import Literal

from engine.timing.agenda import Play
from rules.nechronica.model import events, vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Use
from rules.nechronica.model.events import tell

_RULE = "nc.resolve.per-maneuver"


def apply_boon(effect: vocabulary.AnyStanding, play: Play[Battle], use: Use) -> None:
    unit = play.state.units[use.target or use.unit]
    boon = unit.boons.setdefault(use.name, [])
    if effect not in boon:
        boon.append(effect)
    change: events.Change = "boon-for-battle" if effect.lasts == "battle" else "boon-for-round"
    tell(play, events.Affected(unit=unit.name, change=change, name=use.name, rule=_RULE))


def end_boons(
    play: Play[Battle], unit: Combatant, cause: Literal["broken", "attacks"], among: Collection[str] | None = None
) -> None:
    for name, boon in list(unit.boons.items()):
        if boon[0].ends == cause and (among is None or name in among):
            del unit.boons[name]
            tell(play, events.Affected(unit=unit.name, change="boon-ends", name=name, rule=_RULE))
