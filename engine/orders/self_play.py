"""A game played to its end by the opponent's judgement alone, with dice of its own."""

from collections.abc import Iterator

from engine.common.actions import Reply, Start
from engine.common.memo import unchanging
from engine.game import snapshot
from engine.game.applying import apply
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.timing.dice import Dice

_LONGEST = 5000


def moves(ruleset: AnyRuleset, lobby: AnyGame, seed: str) -> Iterator[AnyGame]:
    """The game after each move. It stops at the end, or once it has clearly no end."""
    game = snapshot.copy(lobby)
    game.dice, game.orders, game.proposal = Dice(seed=seed), {}, None
    game, _ = apply(ruleset, game, Start())
    for _ in range(_LONGEST):
        yield game
        if game.asking is None:
            return
        seat = game.waiting[0]
        step = game.asking.facing(game.state, seat)
        with unchanging(game.state):
            advice = ruleset.opponent.advise(game.state, step, seat)
        answer = advice.answer if advice else step.default(game.state, seat)
        if answer is None:
            return
        game, _ = apply(ruleset, game, Reply(seat=seat, answer=answer, origin="order"))
