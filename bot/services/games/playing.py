"""Changing a game: load it, work the change out, and commit it.

1. Whoever changes a game holds its lock, from before loading it until after the commit. One process serves a server, so
   the lock is in memory. It is taken before a transaction, never inside one.
2. `play` works actions out with no transaction open, so it may wait for a worker while other games go on.
3. `committing.commit` then writes all of it in one transaction. Nothing is ever tried twice.

A tournament, a restore or an erasure changes games inside a larger transaction of its own, and so can neither take the
lock nor wait. It uses `play_lightly`. If that overtakes the lock's holder, her commit fails its version check, and she
is told that nothing was done.
"""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress

from bot.locks import Locks
from bot.services.games import checkpoints, committing, loading
from bot.services.games.change import Change
from bot.services.games.loaded_game import LoadedGame
from bot.services.transaction import Services, Transaction
from bot.services.workers import pool, slices, thinking
from bot.store import queries
from engine.common.actions import Action, Amend, CarryOn, End, Enlist
from engine.common.patience import OutOfTime
from engine.orders.autoplay import Run

locks: Locks[int] = Locks()
"""Each game's lock. A channel has one open game at most, so they go by channel, which is known before loading."""

_BULKY = 20_000
"""Characters of rosters or house rules that are too many to read on the event loop."""


@asynccontextmanager
async def holding(services: Services, game_id: int) -> AsyncIterator[Change | None]:
    """Lock and load a game by its id. It gives None if the game no longer exists."""
    async with services.database.read() as sql:
        channel_id = await queries.games.channel_of(sql, game_id)
    async with locks.of(channel_id or 0):
        async with services.database.read() as sql:
            loaded = await loading.by_id(sql, game_id)
        yield Change(loaded) if loaded else None


async def play(services: Services, change: Change, *actions: Action) -> None:
    """Work out these actions, and the automatic answers that follow, and add them to the change. Nothing is written."""
    loaded, now = change.loaded, int(services.clock())
    for action in actions:
        action.at = now
    if checkpoints.may_be_needed(loaded.game, actions):
        async with services.database.read() as sql:
            await checkpoints.fetch(sql, loaded)

    given = (loaded.game, loaded.ruleset, actions, now)
    with suppress(OutOfTime):
        change.add(thinking.here(_is_heavy(loaded, actions), slices.play, *given, services.scripted_dice))
        return
    change.add(await pool.run(pool.RULES, slices.play_in_worker, *given))


def _is_heavy(loaded: LoadedGame, actions: Sequence[Action]) -> bool:
    brought = sum(len(action.model_dump_json()) for action in actions if isinstance(action, Enlist | Amend | CarryOn))
    ends = any(isinstance(action, End) for action in actions)
    return brought > _BULKY or (loaded.large and not ends)


async def play_lightly(tx: Transaction, change: Change, *actions: Action) -> None:
    """Play and commit actions inside the caller's transaction. Automatic answers are left to `carry_on`."""
    loaded = change.loaded
    run = Run(loaded.ruleset, loaded.game, tx.scripted_dice)
    for action in actions:
        action.at = int(tx.now)
        run.play(action)
    if (run.game.asking, run.game.waiting) != (loaded.game.asking, loaded.game.waiting):
        run.follow_orders(int(tx.now), enough=lambda answers: True)
    change.add(run)
    await committing.commit(tx, change)


async def carry_on(services: Services, row: queries.DeadlineRow) -> None:
    """Play the next slice of a long run of automatic answers, unless a player's own move has seen to it."""
    async with holding(services, row.subject) as change:
        if change and change.loaded.game.answering:
            await play(services, change)
        async with services.transaction(row.guild_id, awaited=False) as tx:
            if await queries.deadlines.claim(tx.sql, row) and change:
                await committing.commit(tx, change)
