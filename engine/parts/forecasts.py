"""A game's answer to "what if?"."""

from collections.abc import Mapping
from typing import Generic, NamedTuple

from engine.common.answers import Declaration
from engine.common.language import later, tr
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.odds.chances import Odds
from engine.timing.agenda import S
from engine.timing.prompts import DeclareStep

TURNED_OFF = later("Odds are turned off in this game, by the odds setting.")


class WhatIf(NamedTuple):
    text: str
    odds: Odds
    """For the target. Without one, nobody is harmed."""
    place: Mapping[str, list[str]] | None = None
    """For a move: whom the unit could shoot from where it ends, and who could shoot it."""


class Forecasts(Generic[S]):
    def as_seen_by(self, state: S, viewer: Seat | None) -> S:
        """The position without what `viewer` may not know. No viewer stands for a spectator."""
        return state

    def what_if(
        self, state: S, step: DeclareStep[S], seat: Seat, declaration: Declaration, response: str | None
    ) -> WhatIf:
        """What declaring this in `step` would come to, or the refusal that it would meet."""
        raise Refusal(tr("This game has no odds."))

    def responses(self, state: S, step: DeclareStep[S], seat: Seat, declaration: Declaration) -> list[str]:
        """The values that `response` could take."""
        return []
