"""VoidSiege's views, as the engine sees them."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.common.picture import Picture
from engine.common.stored import Seat
from engine.parts.views import Views
from engine.timing.events import Event, Outcome
from rules.voidsiege.model.battle import Battle
from rules.voidsiege.views import board, map_picture, narration


class VoidSiegeViews(Views[Battle]):
    guide = (
        "Two players take turns spending one command point on one command. The opponent may answer it with "
        "one command of their own. The original resolves first; only Defend, Covering Fire and Intervene "
        "go ahead of it. Destroy every enemy unit to win."
    )

    typing_hints = {"to": "x,y, a square, or a name and a distance"}

    def narrate(self, events: Sequence[Event]) -> list[str]:
        return narration.narrate(events)

    def ending(self, outcome: Outcome) -> str:
        return narration.ending(outcome)

    def board(self, state: Battle) -> str:
        return board.board(state)

    def sheet(self, state: Battle, unit: str, viewer: Seat | None) -> str:
        return board.sheet(state, state.units[unit])

    def picture(self, state: Battle) -> Picture | None:
        return map_picture.draw(state) if state.measured else None

    def report(self, state: Battle, names: Mapping[Seat, str]) -> dict[str, Any]:
        return board.report(state, names)
