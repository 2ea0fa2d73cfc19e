"""VoidSiege's rosters, as the engine sees them."""

from dataclasses import replace
from typing import Any

from engine.common.answers import Suggestion
from engine.common.language import later
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.parts.rosters import NO_HINTS, Addition, Edit, Hints, Roster, Rosters
from engine.uploads.user_files import Upload
from rules.voidsiege.declaring.destinations import point
from rules.voidsiege.model.battle import Battle
from rules.voidsiege.model.words import tr
from rules.voidsiege.rosters import editing, files, typed_units


class VoidSiegeRosters(Rosters[Battle]):
    currency = later("threat points")

    def read(self, upload: Upload, hints: Hints = NO_HINTS) -> Roster:
        if hints.overrides:
            raise Refusal(tr("This game takes no `kind`, `number` or `threat`: its files say all that is needed."))
        return files.read(upload)

    def placed(self, roster: Roster, at: str) -> Roster:
        return replace(roster, units=[unit | {"at": point(at)} for unit in roster.units])

    def starter(self, state: Battle, seat: Seat, name: str | None) -> Roster:
        own = state.scenario.forces
        return files.starter(seat, name or (own[seat] if own else None))

    def needed(self, state: Battle) -> bool:
        return state.measured

    def starter_names(self) -> list[str]:
        return list(files.starters())

    def add(self, state: Battle, seat: Seat, addition: Addition) -> Roster:
        return typed_units.add(state, seat, addition)

    def suggest_addition(self, state: Battle, seat: Seat | None, field: str) -> list[Suggestion]:
        names = {"template": list(typed_units.templates(state)), "name": self.units(state, seat or 0)}
        return [Suggestion(name) for name in names.get(field, [])]

    def edit(self, state: Battle, seat: Seat, edit: Edit) -> Roster:
        return editing.edit(state, seat, edit)

    def suggest_edit(self, state: Battle, unit: str, field: str) -> list[Suggestion]:
        return editing.suggest(state, unit, field)

    def export(self, state: Battle, seat: Seat) -> list[dict[str, Any]]:
        return editing.as_brought(state, seat)

    def written(self, state: Battle, seat: Seat) -> list[dict[str, Any]]:
        units = [unit for unit in state.units.values() if unit.seat == seat and not unit.sketch]
        return [typed_units.entry(unit.profile) for unit in units]

    def enlist(self, state: Battle, seat: Seat, units: list[dict[str, Any]]) -> None:
        files.enlist(state, seat, units)

    def dismiss(self, state: Battle, unit: str) -> None:
        del state.units[unit]

    def units(self, state: Battle, seat: Seat) -> list[str]:
        return [name for name, unit in state.units.items() if unit.seat == seat]

    def cost(self, state: Battle, seat: Seat) -> int:
        return sum(unit.profile.cost for unit in state.units.values() if unit.seat == seat)
