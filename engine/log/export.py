"""A game's log as a file that anyone can check."""

from collections.abc import Mapping
from itertools import zip_longest
from typing import Literal

from engine.common.stored import Seat, Stored
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.log import replay
from engine.log.chain import Entry
from engine.timing.dice import commitment
from engine.timing.events import Enlisted, Started


class Export(Stored):
    format: Literal["referee-log/1"]
    ruleset: str
    players: dict[Seat, str]
    """Names are only for the reader. They are outside the chain, since a player can be replaced or forgotten."""
    commitment: str
    seed: str | None
    """This is the game's first seed. A later seed is in the action that brought it in."""
    withheld: bool = False
    """The game is over, but its actions would show units that the reader may not see."""
    head: str
    entries: list[Entry]


def export(
    ruleset: AnyRuleset, game: AnyGame, entries: list[Entry], names: Mapping[Seat, str], reader: Seat | None = None
) -> Export:
    over = game.status == "over"
    withheld = over and _holds_secrets(ruleset, entries, reader)
    if not over:
        entries = [entry.model_copy(update={"action": None}) for entry in entries]
    elif withheld:
        entries = [_without_secrets(entry) for entry in entries]
    return Export(
        format="referee-log/1",
        ruleset=game.ruleset,
        players=dict(names),
        commitment=commitment(game.dice.seeds[0]),
        seed=game.dice.seeds[0] if over else None,
        head=entries[-1].hash,
        withheld=withheld,
        entries=entries,
    )


def _holds_secrets(ruleset: AnyRuleset, entries: list[Entry], reader: Seat | None) -> bool:
    """Whether somebody else had a secret unit. That may be an earlier player of the reader's own seat."""
    had_own = False
    in_lobby = True
    told = [entry.told(ruleset) for entry in entries]
    shown = {unit for events in told for event in events if isinstance(event, Enlisted) for unit in event.units}
    # The referee's rulings behind her screen leave no event, so only the lobby's positions tell of them.
    lobbies = [] if ruleset.referee is None else list(replay.lobby(ruleset, entries))
    for entry, events, lobby in zip_longest(entries, told, lobbies[: len(entries)]):
        action = entry.action or {}
        starts = any(isinstance(event, Started) for event in events)
        in_lobby = in_lobby and not starts
        keepers = [ruleset.referee for event in events if ruleset.rosters.conceals(event, in_lobby)]
        if starts and lobby and _has_secrets(ruleset, lobby):
            keepers.append(ruleset.referee)
        if action.get("action") == "enlist":
            # What the referee prepared and never fielded may be meant for another battle.
            prepared = lobby and action["seat"] == ruleset.referee != lobby.practice_seat
            unfielded = prepared and any(unit["name"] not in shown for unit in action["units"])
            if unfielded or any(map(ruleset.rosters.is_secret, action["units"])):
                keepers.append(action["seat"])
        if any(keeper != reader for keeper in keepers):
            return True
        had_own = had_own or bool(keepers)
        if had_own and action.get("action") == "leave" and action["seat"] == reader:
            return True
    return False


def _has_secrets(ruleset: AnyRuleset, lobby: AnyGame) -> bool:
    units = (unit for seat in lobby.seats for unit in ruleset.rosters.written(lobby.state, seat))
    return any(map(ruleset.rosters.is_secret, units))


def _without_secrets(entry: Entry) -> Entry:
    """A new seed stays, since the later dice are checked against it."""
    brings_seed = entry.action and entry.action["action"] == "reseed"
    return entry if brings_seed else entry.model_copy(update={"action": None})
