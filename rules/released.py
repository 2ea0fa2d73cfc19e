"""The flat names that the first release gave a ruleset. Programs written against it still call them."""

from collections.abc import Mapping, Sequence
from typing import Any

from engine.common.actions import Correct
from engine.common.answers import Suggestion
from engine.common.picture import Picture
from engine.common.stored import Seat
from engine.game.ruleset import Ruleset
from engine.parts.lookups import Lookups
from engine.parts.rosters import Addition, Roster
from engine.parts.standing_orders import OrderPolicy
from engine.timing.agenda import Play, S
from engine.timing.events import Event
from engine.uploads.user_files import Upload


class ReleasedRuleset(Ruleset[S]):
    """Each only passes the call on to a part. Nothing in Referee uses them, and a new game needs none."""

    @property
    def counsel(self) -> OrderPolicy[S]:
        return self.orders

    @property
    def reference(self) -> Lookups:
        return self.lookups

    @property
    def guide(self) -> str:
        return self.views.guide

    @property
    def currency(self) -> str:
        return self.rosters.currency

    def read_roster(self, upload: Upload) -> Roster:
        return self.rosters.read(upload)

    def starter(self, state: S, seat: Seat, name: str | None) -> Roster:
        return self.rosters.starter(state, seat, name)

    def starter_names(self) -> list[str]:
        return self.rosters.starter_names()

    def add(self, state: S, seat: Seat, addition: Addition) -> Roster:
        return self.rosters.add(state, seat, addition)

    def suggest_addition(self, state: S, seat: Seat | None, field: str) -> list[Suggestion]:
        return self.rosters.suggest_addition(state, seat, field)

    def written(self, state: S, seat: Seat) -> list[dict[str, Any]]:
        return self.rosters.written(state, seat)

    def cost(self, state: S, seat: Seat) -> int:
        return self.rosters.cost(state, seat)

    def carry(self, state: S, seat: Seat) -> Roster:
        return self.rosters.carry(state, seat)

    def enlist(self, state: S, seat: Seat, units: list[dict[str, Any]]) -> None:
        self.rosters.enlist(state, seat, units)

    def dismiss(self, state: S, unit: str) -> None:
        self.rosters.dismiss(state, unit)

    def units(self, state: S, seat: Seat) -> list[str]:
        return self.rosters.units(state, seat)

    def correct(self, play: Play[S], correction: Correct) -> None:
        self.corrections.correct(play, correction)

    def suggest_correction(self, state: S, draft: Correct, field: str) -> list[Suggestion]:
        return self.corrections.suggest(state, draft, field)

    def read_amendment(self, upload: Upload) -> dict[str, Any]:
        return self.corrections.read_amendment(upload)

    def amend(self, play: Play[S], content: dict[str, Any]) -> None:
        self.corrections.amend(play, content)

    def taken_on_trust(self, state: S, correction: Correct) -> bool:
        return self.corrections.taken_on_trust(state, correction)

    def narrate(self, events: Sequence[Event]) -> list[str]:
        return self.views.narrate(events)

    def board(self, state: S) -> str:
        return self.views.board(state)

    def sheet(self, state: S, unit: str, viewer: Seat | None) -> str:
        return self.views.sheet(state, unit, viewer)

    def picture(self, state: S) -> Picture | None:
        return self.views.picture(state)

    def report(self, state: S, names: Mapping[Seat, str]) -> dict[str, Any]:
        return self.views.report(state, names)
