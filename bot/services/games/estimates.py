"""How an encounter might go. Battles are simulated in a worker, a batch at a time, until the answer is sure enough."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from math import sqrt
from time import monotonic
from typing import Any

from bot.locks import Locks
from bot.services.workers import pool
from engine.common.actions import Start
from engine.common.language import tr
from engine.common.refusal import Refusal
from engine.game.applying import apply
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.orders import self_play

_NARROW_ENOUGH = 0.1
"""The width of the interval at which it stops. An even fight needs 381 battles for that, and a walkover 35."""
_MOST_UNFINISHED, _ENDS_KEPT = 20, 100
_BATCH_SECONDS, _BATCH_BATTLES = 4, 15
"""Between batches, progress is shown and other people's estimates have their turn."""
_Z = 1.96

_under_way: Locks[int] = Locks()


@dataclass
class Tally:
    battles: int = 0
    players_won: int = 0
    unfinished: int = 0
    """Battles that came to no end. They count for neither side."""
    ends: list[Any] = field(default_factory=list)
    """The last states of the first battles, for averages. They are too large to keep them all."""

    @property
    def tried(self) -> int:
        return self.battles + self.unfinished

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the players' chance, which holds up even when one side wins every battle."""
        won, battles = self.players_won, self.battles
        middle = (won + _Z**2 / 2) / (battles + _Z**2)
        margin = _Z * sqrt(won * (battles - won) / battles + _Z**2 / 4) / (battles + _Z**2)
        return max(0, middle - margin), min(1, middle + margin)

    @property
    def sure_enough(self) -> bool:
        return self.battles > 0 and self.interval[1] - self.interval[0] <= _NARROW_ENOUGH

    def add(self, batch: "Tally") -> None:
        self.battles += batch.battles
        self.players_won += batch.players_won
        self.unfinished += batch.unfinished
        self.ends = [*self.ends, *batch.ends][:_ENDS_KEPT]


async def estimate(
    ruleset: AnyRuleset, lobby: AnyGame, user_id: int, seconds: float, report: Callable[[Tally], Awaitable[None]]
) -> Tally:
    """Simulate for at most `seconds`, waiting included. `report` is given the tally whenever there is more to come."""
    if _under_way.wanted(user_id):
        raise Refusal(tr("I am still working on your last estimate. My answer to that one shows how far it has come."))
    apply(ruleset, lobby, Start())  # A battle that could not start is refused as it would be.
    tally = Tally()
    try:
        async with _under_way.of(user_id), asyncio.timeout(seconds):
            while not tally.sure_enough and tally.unfinished < _MOST_UNFINISHED:
                await report(tally)
                numbers = range(tally.tried, tally.tried + _BATCH_BATTLES)
                tally.add(await pool.run(pool.ESTIMATE, simulate, ruleset, lobby, numbers, _BATCH_SECONDS))
    except (TimeoutError, pool.TooLong, pool.WorkerDied):
        if not tally.tried:
            raise Refusal(tr("I could not finish one simulated battle in time. Try again with fewer units.")) from None
    if not tally.battles:
        raise Refusal(tr("I cannot estimate this encounter, since none of my simulated battles came to an end."))
    return tally


def simulate(ruleset: AnyRuleset, lobby: AnyGame, numbers: range, seconds: float) -> Tally:
    """The dice are not the game's own, so nothing of the real battle is foreseen.

    A battle that has begun is played out, since dropping the long ones would favour whichever side wins quickly.
    """
    tally, stop = Tally(), monotonic() + seconds
    for number in numbers:
        for game in self_play.moves(ruleset, lobby, f"estimate {number}"):  # not shown
            if game.outcome:
                tally.battles += 1
                tally.ends.append(game.state)
                tally.players_won += bool(set(game.outcome.winners) - {ruleset.referee})
                break
        else:
            tally.unfinished += 1
        if monotonic() > stop:
            break
    return tally
