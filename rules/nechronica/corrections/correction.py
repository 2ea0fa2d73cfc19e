"""One correction being made."""

from collections.abc import Callable

from engine.common.language import keyword
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.parts import corrections
from rules.nechronica.model.battle import Battle, Combatant
from rules.nechronica.model.events import Corrected, tell
from rules.nechronica.model.screen import behind_screen
from rules.nechronica.model.spellings import other_names
from rules.nechronica.model.words import match, tr


class BattleCorrection(corrections.Correction[Battle]):
    @property
    def unit(self) -> Combatant:
        return self.battle.units[match(self.unit_name, self.battle.units, tr("combatant"), other_names)]

    @property
    def doll(self) -> Combatant:
        if not self.unit.doll:
            raise Refusal(
                tr("{what} is for a Doll, and {unit} is a pawn.", what=keyword(self.given.what), unit=self.unit.name)
            )
        return self.unit

    @property
    def in_secret(self) -> bool:
        """It is about a unit that is behind the screen, and stays there."""
        name = find(self.given.unit or "", self.battle.units, other_names)
        enters = self.given.what == "enter" and self.battle.under_way
        return name is not None and behind_screen(self.battle, self.battle.units[name]) and not enters

    def record(self, event: Corrected) -> None:
        """Her preparations are nobody's business. In battle, the players learn that she has changed something."""
        if not self.in_secret:
            tell(self.play, event)
        elif self.battle.under_way:
            tell(self.play, Corrected(what="secret"))

    def need_no_battle(self) -> None:
        if self.battle.under_way:
            raise Refusal(
                tr("“{what}” can be corrected only once the battle is over.", what=keyword(self.given.what)),
                "nc.campaign.phases",
            )

    def need_battle(self) -> None:
        if not self.battle.round or self.battle.ending:
            raise Refusal(tr("{what} is for a battle under way.", what=keyword(self.given.what)))


Corrector = Callable[[BattleCorrection], None]
