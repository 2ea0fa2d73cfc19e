"""Pawns and Dolls who are brought in while a battle is under way."""

from typing import Any

from engine.common.names import namesake
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.timing.agenda import Play
from rules.nechronica.campaign.conversation import introduce_sisters
from rules.nechronica.model.battle import Battle
from rules.nechronica.model.events import Corrected, tell
from rules.nechronica.model.terms import NECROMANCER
from rules.nechronica.model.words import tr
from rules.nechronica.rosters import files
from rules.nechronica.timing.effects.misc_effects import enter


def enlist(play: Play[Battle], seat: Seat, entries: list[dict[str, Any]]) -> None:
    battle = play.state
    mine = [name for name, unit in battle.units.items() if unit.seat == seat]
    if battle.ending or (mine and seat != NECROMANCER):
        raise Refusal(tr("Rosters are locked: the game has started."))
    for entry in entries:
        if taken := namesake(str(entry.get("name", "")), mine):
            raise Refusal(
                tr("{taken} is in this battle already. Give the newcomer another name, or use /ref.", taken=taken)
            )

    earlier = len(battle.units)
    files.enlist(battle, seat, entries)
    for unit in list(battle.units.values())[earlier:]:
        if unit.status == "reserve":
            tell(play, Corrected(what="secret"))
            continue
        enter(play, unit, unit.area)
        if unit.doll and unit.newcomer:
            for sister in battle.dolls():
                sister.newcomer = True
            introduce_sisters(play)
