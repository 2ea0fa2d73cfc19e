"""Nechronica's views, as the engine sees them."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.common.picture import Picture
from engine.common.stored import Seat
from engine.parts.views import Views
from engine.timing.events import Event, Outcome
from rules.nechronica.model.battle import Battle
from rules.nechronica.views import board, board_picture, narration


class NechronicaViews(Views[Battle]):
    guide = (
        "A Necromancer's pawns fight up to six players' Dolls. Whoever's AP is on the Count declares an Action, "
        "the Necromancer first. Rapids answer them, and everything resolves newest first. Each die can be changed "
        "in Check timing and each hit in Damage timing. The Necromancer rules on anything else with /ref."
    )

    def narrate(self, events: Sequence[Event]) -> list[str]:
        return narration.narrate(events)

    def ending(self, outcome: Outcome) -> str:
        return narration.ENDINGS[outcome.cause]

    def board(self, state: Battle) -> str:
        return board.board(state)

    def sheet(self, state: Battle, unit: str, viewer: Seat | None) -> str:
        return board.sheet(state, state.units[unit], viewer)

    def picture(self, state: Battle) -> Picture:
        return board_picture.draw(state)

    def report(self, state: Battle, names: Mapping[Seat, str]) -> dict[str, Any]:
        return board.report(state)
