"""What every deed between battles has: a Doll, perhaps two further answers, and perhaps a price in Favor."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.common.answers import Suggestion
from engine.common.refusal import Refusal
from engine.timing.agenda import Play
from rules.nechronica.model.battle import Battle, Combatant
from rules.nechronica.model.campaign_events import FavorChanged
from rules.nechronica.model.events import tell

FAVOR = "nc.campaign.favor"


@dataclass(frozen=True)
class Doing:
    """One deed being done."""

    play: Play[Battle]
    doll: Combatant
    value: str
    to: str

    def pay(self, price: int) -> None:
        doll, before = self.doll, self.doll.favor
        if before < price:
            raise Refusal(f"That costs {price} Favor, and {doll.name} has {before}.", FAVOR)
        doll.favor -= price
        tell(self.play, FavorChanged(unit=doll.name, before=before, after=doll.favor, cause="spent", rule=FAVOR))


@dataclass(frozen=True)
class DeedKind:
    do: Callable[[Doing], None]
    values: Callable[[Battle, Combatant], list[Suggestion]] | None
    """None if the value is typed freely."""
    tos: Callable[[Combatant, str], list[Suggestion]] | None = None
    """What the value can turn into, for a deed that needs a second answer."""
    price: int = 0
    """The least Favor that it can cost."""
    needs_consent: bool = False
