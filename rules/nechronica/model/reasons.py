"""Why a move is suggested, as facts."""

from typing import NamedTuple

from rules.nechronica.model.battle import Use
from rules.nechronica.model.facts import Harm, Prospect
from rules.nechronica.model.forecast import Forecast
from rules.nechronica.model.terms import AreaName


class Attacks(NamedTuple):
    use: Use
    ap: int
    forecast: Forecast


class BestAttack(NamedTuple):
    best: Attacks
    next_best: Attacks | None


class Unsettles(NamedTuple):
    """It works on a Doll's fetters, with no attack."""

    use: Use
    ap: int


class Calls(NamedTuple):
    use: Use
    ap: int


class ClosesIn(NamedTuple):
    area: AreaName
    short_by: int
    """How many areas it will then be from having an enemy in range."""


class Waits(NamedTuple):
    short_by: int


class Standing(NamedTuple):
    """What the check in hand comes to."""

    result: int
    prospect: Prospect


class Changes(NamedTuple):
    """What these maneuvers together make of the check or the damage in hand. The first is the one to declare now."""

    uses: list[Use]
    ap: int
    before: Standing | tuple[Harm, ...]
    after: Standing | tuple[Harm, ...]


class RollsAgain(NamedTuple):
    now: Standing
    needs: int


class TakesEffect(NamedTuple):
    """Its good lies in its own effect, for which there is no forecast."""

    use: Use
    ap: int


class Passes(NamedTuple):
    now: Standing | tuple[Harm, ...] | None
    reroll_needs: int | None
    """The die that a reroll would need, if one could help and would cost madness."""
    left_to_her: list[str]
    """The other options that might help, but at a price or a risk that only their player can weigh."""


Reason = Attacks | BestAttack | Unsettles | Calls | ClosesIn | Waits | Changes | RollsAgain | TakesEffect | Passes
