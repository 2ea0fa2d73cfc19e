"""Nechronica's rosters, as the engine sees them."""

from typing import Any

from engine.common.answers import Suggestion
from engine.common.language import keywords
from engine.common.stored import Seat
from engine.parts.rosters import NO_HINTS, Addition, Edit, Hints, Roster, Rosters
from engine.timing.events import Event
from engine.uploads.user_files import Upload
from rules.nechronica.model.battle import Battle
from rules.nechronica.model.events import Corrected
from rules.nechronica.model.screen import known_to
from rules.nechronica.rosters import cautions, editing, export, files, placing, starters_and_carry


class NechronicaRosters(Rosters[Battle]):
    def read(self, upload: Upload, hints: Hints = NO_HINTS) -> Roster:
        return files.read(upload, hints)

    def placed(self, roster: Roster, at: str) -> Roster:
        return placing.placed(roster, at)

    def kinds(self) -> list[str]:
        return list(keywords("doll", "savant", "horror", "legion"))

    def starter(self, state: Battle, seat: Seat, name: str | None) -> Roster:
        return starters_and_carry.starter(known_to(state, seat), seat, name)

    def starter_names(self) -> list[str]:
        return [*starters_and_carry.dolls(), *starters_and_carry.encounters()]

    def add(self, state: Battle, seat: Seat, addition: Addition) -> Roster:
        return starters_and_carry.add(known_to(state, seat), seat, addition)

    def suggest_addition(self, state: Battle, seat: Seat | None, field: str) -> list[Suggestion]:
        return starters_and_carry.suggest(state, seat, field)

    def edit(self, state: Battle, seat: Seat, edit: Edit) -> Roster:
        return editing.edit(known_to(state, seat), seat, edit)

    def suggest_edit(self, state: Battle, unit: str, field: str) -> list[Suggestion]:
        return editing.suggest(state, unit, field)

    def export(self, state: Battle, seat: Seat) -> list[dict[str, Any]]:
        return [export.entry(unit) for unit in state.units.values() if unit.seat == seat]

    def cautions(self, state: Battle, seat: Seat) -> list[str]:
        return cautions.cautions(known_to(state, seat), seat)

    def carry(self, state: Battle, seat: Seat) -> Roster:
        return starters_and_carry.carry(state, seat)

    def written(self, state: Battle, seat: Seat) -> list[dict[str, Any]]:
        return [starters_and_carry.as_written(unit) for unit in state.units.values() if unit.seat == seat]

    def is_secret(self, unit: dict[str, Any]) -> bool:
        return bool(unit.get("hidden") or unit.get("reserve"))

    def conceals(self, event: Event, in_lobby: bool) -> bool:
        """A pawn that is taken off the field before the battle becomes a reserve."""
        return isinstance(event, Corrected) and (event.what == "hidden" or (event.what == "remove" and in_lobby))

    def enlist(self, state: Battle, seat: Seat, units: list[dict[str, Any]]) -> None:
        files.enlist(state, seat, units)

    def dismiss(self, state: Battle, unit: str) -> None:
        del state.units[unit]

    def units(self, state: Battle, seat: Seat) -> list[str]:
        return [name for name, unit in state.units.items() if unit.seat == seat]

    def visible_units(self, state: Battle, seat: Seat, viewer: Seat | None) -> list[str]:
        return self.units(known_to(state, viewer), seat)

    def has_units_in_play(self, state: Battle, seat: Seat) -> bool:
        return any(unit.seat == seat and unit.status == "field" for unit in state.units.values())
