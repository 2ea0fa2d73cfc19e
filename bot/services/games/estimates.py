"""How an encounter might go. It is simulated in a worker."""

from time import monotonic

from bot.services.workers import pool
from engine.common.actions import Start
from engine.common.refusal import Refusal
from engine.common.stored import Stored
from engine.game.applying import apply
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.orders import self_play

_MOST_GAMES, _SECONDS = 30, 20


class Tally(Stored):
    games: int = 0
    players_won: int = 0
    notes: list[str] = []


async def estimate(ruleset: AnyRuleset, lobby: AnyGame) -> Tally:
    apply(ruleset, lobby, Start())  # A battle that could not start is refused as it would be.
    tally = await pool.run(pool.ESTIMATE, simulate, ruleset, lobby, _MOST_GAMES, _SECONDS)
    if not tally.games:
        raise Refusal(f"This battle is too large to estimate: I could not finish one in {_SECONDS} seconds.")
    return tally


def simulate(ruleset: AnyRuleset, lobby: AnyGame, games: int, seconds: float) -> Tally:
    """The dice are not the game's own, so nothing of the real battle is foreseen."""
    finished, stop = [], monotonic() + seconds
    for number in range(games):
        for game in self_play.moves(ruleset, lobby, f"estimate {number}"):
            if game.outcome:
                finished.append(game)
            if monotonic() > stop:
                break
        if monotonic() > stop:
            break
    won = [game for game in finished if game.outcome and set(game.outcome.winners) - {ruleset.referee}]
    notes = ruleset.views.on_average([game.state for game in finished]) if finished else []
    return Tally(games=len(finished), players_won=len(won), notes=notes)
