"""Setting a finished game up again, from its log."""

from collections.abc import Mapping, Sequence

from engine.common.actions import Action, CarryOn, Enlist
from engine.common.stored import Seat
from engine.game import lobby, snapshot
from engine.game.applying import apply
from engine.game.ruleset import AnyRuleset
from engine.log import replay
from engine.log.chain import Entry
from engine.timing.events import Outcome


def setting_up(ruleset: AnyRuleset, entries: Sequence[Entry], new_seats: Mapping[Seat, Seat]) -> list[Action]:
    """List the actions that give a new lobby, once its seats are taken, the terms and forces that the game had."""
    first = replay.lobby_at_the_start(ruleset, entries)
    actions: list[Action] = [*lobby.same_terms(ruleset, first), *replay.amendments(entries)]
    carried: list[str] = []
    if ruleset.campaigns.has_progress(first.state):
        record = ruleset.campaigns.record(first.state, Outcome(winners=[], played_out=False))
        actions.append(CarryOn(record=record))
        trial = snapshot.new_game(ruleset, "").model_copy(update={"seats": sorted(new_seats.values())})
        carried = ruleset.campaigns.carried(apply(ruleset, trial, actions[-1])[0].state)
    for old_seat, seat in new_seats.items():
        if units := [unit for unit in ruleset.rosters.written(first.state, old_seat) if unit["name"] not in carried]:
            actions.append(Enlist(seat=seat, units=units))
    return actions
