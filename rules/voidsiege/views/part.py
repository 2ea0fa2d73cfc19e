"""VoidSiege's views, as the engine sees them."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.common.answers import Declaration, Suggestion
from engine.common.language import later, sentences
from engine.common.picture import Picture
from engine.common.stored import Seat
from engine.parts.views import Views
from engine.timing.events import Event, Outcome
from rules.voidsiege.model.battle import Battle
from rules.voidsiege.model.events import CommandDeclared, ExchangeBegan, Resolving
from rules.voidsiege.model.geometry import Point
from rules.voidsiege.model.rule_entries import house
from rules.voidsiege.model.scenarios import scenarios
from rules.voidsiege.model.settings import NONE
from rules.voidsiege.model.words import shown, tr
from rules.voidsiege.views import board, card, map_picture, narration, summary, text_map, threat

_COLOURS = (0xE5533D, 0x3D9BE5)


class VoidSiegeViews(Views[Battle]):
    guide = later(
        "Two players take turns spending one command point (CP) on one command. The opponent may "
        "answer it with one command of their own. The original resolves first; only Defend, Covering "
        "Fire and Intervene go ahead of it. Win by victory points (VP) or by destroying every enemy "
        "unit."
    )

    typing_hints = {"to": later("x,y, north 4, +3,-2, a square or a name")}

    def shown(self, name: str) -> str:
        return shown(name)

    def narrate(self, events: Sequence[Event]) -> list[str]:
        return narration.narrate(events)

    def tell(self, events: Sequence[Event]) -> list[str]:
        return card.tell(events)

    def mid_story(self, state: Battle) -> bool:
        return bool(state.exchange.told) and not state.exchange.over

    def unfinished(self, events: Sequence[Event]) -> Sequence[Event]:
        starts = [index for index, event in enumerate(events) if isinstance(event, ExchangeBegan)]
        return events[starts[-1] :] if starts else []

    def colour(self, state: Battle, events: Sequence[Event]) -> int | None:
        """That of the side which acted, or else of the one whose exchange is open."""
        for event in events:
            if isinstance(event, CommandDeclared) and not event.response:
                return _COLOURS[event.seat]
            if isinstance(event, Resolving) and event.why != "exception" and event.unit in state.units:
                return _COLOURS[state.units[event.unit].seat]
        return None if state.exchange.over else _COLOURS[state.exchange.declared[0].seat]

    def standing(self, state: Battle) -> str:
        return board.standing(state)

    def summary(self, state: Battle, events: Sequence[Event]) -> list[str]:
        return summary.summary(state, events)

    def lobby_menus(self) -> Mapping[str, Sequence[Suggestion]]:
        ours_first = sorted(scenarios().values(), key=lambda each: not house(each.rule))
        offered = []
        for each in ours_first:
            note = tr("To win: {goal}", goal=tr(each.goal_in_brief))
            if house(each.rule):
                note = sentences(tr("Our own, for a first game."), note)
            offered.append(Suggestion(each.name, note, wording=shown(each.name)))
        empty = Suggestion(NONE, tr("An empty table: destroy the enemy"), wording=shown(NONE))
        return {"scenario": [*offered, empty]}

    def ending(self, outcome: Outcome) -> str:
        return narration.ending(outcome)

    def board(self, state: Battle) -> str:
        return board.board(state)

    def board_differs(self, before: Battle, after: Battle) -> bool:
        return board.differs(before, after)

    def turn(self, state: Battle) -> int:
        return state.turn

    def sheet(self, state: Battle, unit: str, viewer: Seat | None) -> str:
        return board.sheet(state, state.units[unit])

    def in_text(self, state: Battle) -> str:
        return text_map.draw(state) if state.measured else board.board(state)

    def has_picture(self, state: Battle) -> bool:
        return state.measured

    def picture(self, state: Battle) -> Picture | None:
        return map_picture.draw(state) if state.measured else None

    def overview(self, state: Battle) -> Picture | None:
        return map_picture.of_everything(state) if state.measured else None

    def unit_in_view(self, state: Battle, unit: str) -> tuple[str, Picture] | None:
        if not state.measured or not (found := state.units[unit]).present:
            return None
        return threat.describe(state, found), map_picture.of_unit(state, found)

    def destinations(self, state: Battle, draft: Declaration, places: Mapping[str, Point]) -> Picture | None:
        if not state.measured:
            return None
        unit, command = state.units.get(draft.unit or ""), state.commands.get(draft.command)
        return map_picture.of_destinations(state, unit, command, places)

    def report(self, state: Battle, names: Mapping[Seat, str]) -> dict[str, Any]:
        return board.report(state, names)
