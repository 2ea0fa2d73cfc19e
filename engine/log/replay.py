"""Playing a log again, to see how the game stood along the way."""

from collections import deque
from collections.abc import Iterator, Sequence

from engine.common.actions import ACTIONS, Amend, Propose, Start
from engine.common.refusal import Refusal
from engine.game import snapshot
from engine.game.applying import apply
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.log.chain import Entry, rules_version


def lobby(ruleset: AnyRuleset, entries: Sequence[Entry]) -> Iterator[AnyGame]:
    """Yield the game as it opened, and after each entry before the start. Lobbies play alike under all rules."""
    game = snapshot.new_game(ruleset, "")
    yield game
    for entry in entries:
        if isinstance(ACTIONS.validate_python(entry.action), Start):
            return
        try:
            game = _replayed(ruleset, game, entry)
        except Refusal:  # Format 2 did not log the practice opponent's seat, whose players may narrate.
            game = game.model_copy(update={"played": game.played + 1})
        yield game


def lobby_at_the_start(ruleset: AnyRuleset, entries: Sequence[Entry]) -> AnyGame:
    """Return the forces and the terms that a game began with."""
    return deque(lobby(ruleset, entries), maxlen=1).pop()


def amendments(entries: Sequence[Entry]) -> list[Amend]:
    """The house rules that were taken on in the lobby, where nobody need agree to them."""
    found = []
    for entry in entries:
        action = ACTIONS.validate_python(entry.action)
        if isinstance(action, Start):
            break
        requested = action.wish if isinstance(action, Propose) else action
        if isinstance(requested, Amend):
            found.append(requested)
    return found


def positions(ruleset: AnyRuleset, entries: Sequence[Entry]) -> Iterator[tuple[Entry, AnyGame]]:
    """The game after each entry, for as long as today's rules are the ones that it was played under."""
    game = snapshot.new_game(ruleset, "")
    for entry in entries:
        if entry.rules != rules_version(ruleset):
            return
        try:
            game = _replayed(ruleset, game, entry)
        except Refusal:
            return
        yield entry, game


def _replayed(ruleset: AnyRuleset, game: AnyGame, entry: Entry) -> AnyGame:
    faces = iter(roll.face for roll in entry.rolls)
    return apply(ruleset, game, ACTIONS.validate_python(entry.action), lambda sides: next(faces, 1))[0]
