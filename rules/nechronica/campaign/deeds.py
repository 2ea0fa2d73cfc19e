"""What every deed between battles has: a Doll, perhaps two further answers, and perhaps a price in Favor."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.common.answers import Suggestion
from engine.common.refusal import Refusal
from engine.common.typed_text import split_list
from engine.timing.agenda import Play
from rules.nechronica.declaring.legality import named
from rules.nechronica.model.battle import Battle, Combatant
from rules.nechronica.model.campaign_events import FavorChanged
from rules.nechronica.model.events import tell
from rules.nechronica.model.words import tr

FAVOR = "nc.campaign.favor"


@dataclass(frozen=True)
class Doing:
    """One deed being done."""

    play: Play[Battle]
    doll: Combatant
    value: str
    to: str

    @property
    def values(self) -> list[str]:
        """Read the value as a list of her parts, unless it is the whole name of one."""
        return [self.value] if named(self.doll, self.value) else split_list(self.value) or [self.value]

    def pay(self, price: int) -> None:
        doll, before = self.doll, self.doll.favor
        if before < price:
            raise Refusal(
                tr("That costs {price} Favor, and {doll} has {before}.", price=price, doll=doll.name, before=before),
                FAVOR,
            )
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
    several: bool = False
    """Its value may be a list."""
    players_only: bool = False
    """The Necromancer may not do it for a Doll."""
    shortcut: Suggestion | None = None
