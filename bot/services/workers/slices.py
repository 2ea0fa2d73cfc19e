"""Playing actions and the automatic answers that follow, a slice at a time. Each slice is committed by itself."""

from collections.abc import Sequence
from contextlib import suppress
from time import monotonic

from bot.services.workers.thinking import until
from engine.common.actions import Action
from engine.common.patience import OutOfTime
from engine.game import snapshot
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.orders.autoplay import Run
from engine.timing.dice import Roller

ANSWERS = 40
_SECONDS, _ONE_ANSWER = 0.25, 15


def play(game: AnyGame, ruleset: AnyRuleset, actions: Sequence[Action], now: int, dice: Roller | None) -> Run:
    run = _begin(Run(ruleset, game, dice), actions)
    run.follow_orders(now, enough=lambda answers: answers >= ANSWERS)
    return run


def play_in_worker(game: AnyGame, ruleset: AnyRuleset, actions: Sequence[Action], now: int) -> Run:
    """Play one slice. A slow automatic answer is left to the next, so that a player's move never waits for it."""
    run = _begin(Run(ruleset, game), actions)
    ends, carrying_on = monotonic() + _SECONDS, game.answering and not actions
    with suppress(OutOfTime), until(ends + _ONE_ANSWER if carrying_on else ends):
        run.follow_orders(now, enough=lambda answers: answers >= ANSWERS or (answers > 0 and monotonic() > ends))
        return run
    if carrying_on and not run.played:
        run.stop_following(now)
    return run


def _begin(run: Run, actions: Sequence[Action]) -> Run:
    if not actions:  # Following orders changes the game in place, so it needs a copy. An action would make one.
        run.game = snapshot.sharing_position(run.game)
    for action in actions:
        run.play(action)
    return run
