"""The roster that a player is building in a direct message. Each has one at most, kept among the saved rosters."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.services.players.saved_rosters import DRAFT
from bot.store import queries
from bot.store.database import Connection
from engine.common.language import tr
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.game.ruleset import AnyRuleset
from engine.parts.rosters import Roster
from rules import RULESETS


@dataclass(frozen=True)
class Draft:
    """Its units stand in a game that is never played, so that every /roster command works on them as usual."""

    ruleset: AnyRuleset
    seat: Seat
    state: Any

    @classmethod
    def of(cls, ruleset: AnyRuleset, encounter: bool, units: Sequence[dict[str, Any]] = ()) -> "Draft":
        """An encounter is the referee's roster."""
        seat = next(seat for seat in range(ruleset.max_seats) if (seat == ruleset.referee) == encounter)
        draft = cls(ruleset, seat, ruleset.new_state())
        draft.enlist(Roster(list(units)))
        return draft

    def enlist(self, roster: Roster) -> None:
        rosters = self.ruleset.rosters
        for unit in rosters.units(self.state, self.seat) if roster.replace else roster.dismissed:
            rosters.dismiss(self.state, unit)
        rosters.enlist(self.state, self.seat, roster.units)


async def load(sql: Connection, user_id: int) -> Draft:
    for name, ruleset in RULESETS.items():
        if stored := await queries.players.roster(sql, user_id, name, DRAFT):
            return Draft.of(ruleset, **json.loads(stored))
    raise Refusal(
        tr("In a direct message you build a roster to use later. Start with /roster draft, and pick the game.")
    )


async def save(sql: Connection, user_id: int, draft: Draft) -> None:
    for name in RULESETS:
        await queries.players.remove_roster(sql, user_id, name, DRAFT)
    stored = {
        "encounter": draft.seat == draft.ruleset.referee,
        "units": draft.ruleset.rosters.written(draft.state, draft.seat),
    }
    await queries.players.set_roster(sql, user_id, draft.ruleset.name, DRAFT, json.dumps(stored))
