"""Opening games and playing actions. Snapshot, log, deadlines and posts all change in one transaction."""

import logging
import secrets
from typing import Any

from sqlalchemy import Row, bindparam, delete, insert, update
from sqlalchemy.exc import IntegrityError

from bot.messages import Message, User
from bot.services import outbox, prompts, tables, timers, waits
from bot.services.tables import Table
from bot.services.work import Place, Work
from bot.store.schema import games, log, seats
from engine import lobby, referee, snapshot
from engine.actions import Action, Join, Leave, Reply
from engine.game import AnyGame
from engine.log import record
from engine.narration import footnote, narrate
from engine.referee import Applied
from engine.refusal import Refusal
from engine.ruleset import AnyRuleset
from engine.stored import Seat

logger = logging.getLogger(__name__)

_SAVE = update(games).where(games.c.id == bindparam("game"), games.c.version == bindparam("seen"))
_APPEND = insert(log)


async def create(work: Work, place: Place, ruleset: AnyRuleset) -> Table:
    """An empty lobby. It needs no interaction, and announces nothing until something is played."""
    game = snapshot.new_game(ruleset, secrets.token_hex(32))
    row = {"ruleset": ruleset.name, "snapshot": snapshot.dump(game), "open_in": place.channel_id}
    fresh = {"version": 0, "entries": 0, "head": "", "moved_at": int(work.now)}
    try:
        created = await work.sql.execute(insert(games).returning(games.c.id), row | fresh | place._asdict())
    except IntegrityError:
        raise Refusal(
            "This channel already has a game. Finish it, call it off with /game end, or use a new thread."
        ) from None
    return Table(id=created.scalar_one(), place=place, ruleset=ruleset, game=game, players={})


async def seat(work: Work, table: Table, user: User) -> Join:
    """Give a user the next free seat. The caller must play the action that this returns."""
    if (taken := table.seat_of(user.id)) is not None:
        raise Refusal(f"You are already in this game, as {table.ruleset.seat_title(taken)}.")
    free = lobby.free_seat(table.ruleset, table.game.model_copy(update={"seats": list(table.players)}))
    await work.sql.execute(insert(seats), {"game_id": table.id, "seat": free, "user_id": user.id, "name": user.name})
    table.players[free] = user
    return Join(seat=free)


async def unseat(work: Work, table: Table, leaving: Seat) -> None:
    await play(work, table, Leave(seat=leaving))
    await work.sql.execute(delete(seats).where(seats.c.game_id == table.id, seats.c.seat == leaving))


async def play(work: Work, table: Table, *actions: Action) -> None:
    """Apply the actions, save the result and queue one post about it all. A refusal must roll `work` back."""
    before, done, rows = table.game, [], []
    for action in actions:
        action.at = int(work.now)
        table.game, applied = referee.apply(table.ruleset, table.game, action, work.loaded)
        done.append(applied)
        rows.append(_log_row(table, applied))
    await save(work, table)
    await work.sql.execute(_APPEND, rows)
    await waits.follow(work, table, before)
    await _announce(work, table, before, done)
    logger.debug("game=%s entry=%s %s", table.id, table.entries, actions[0].action)


async def save(work: Work, table: Table) -> None:
    table.moved_at = int(work.now)
    saved = await work.sql.execute(
        _SAVE,
        {
            "game": table.id,
            "seen": table.version,
            "version": table.version + 1,
            "snapshot": snapshot.dump(table.game),
            "open_in": None if table.game.status == "over" else table.place.channel_id,
            "entries": table.entries,
            "head": table.head,
            "moved_at": table.moved_at,
        },
    )
    if not saved.rowcount:
        raise Refusal("The game changed at the same moment, so nothing was done. Please try again.")
    table.version += 1


async def lapse(work: Work, row: Row[Any]) -> None:
    """A seat's time has run out."""
    table = await tables.by_id(work.sql, row.game_id, lock=True)
    if table and await timers.claim(work, row) and (silence := referee.timeout(table.game, row.subject)):
        await play(work, table, silence)


def _log_row(table: Table, applied: Applied) -> dict[str, object]:
    entry = record(table.ruleset, table.game.dice.seed, applied, table.entries + 1, table.head)
    table.entries, table.head = entry.number, entry.hash
    action = applied.action
    return {
        "game_id": table.id,
        "number": entry.number,
        "exchange": table.ruleset.exchange(table.game.state),
        "mover": action.seat if isinstance(action, Reply) and action.origin == "player" else None,
        "entry": entry.model_dump_json(),
    }


async def _announce(work: Work, table: Table, before: AnyGame, done: list[Applied]) -> None:
    game = table.game
    trace = "\n".join(narrate(table.ruleset, [event for applied in done for event in applied.events]))
    asking, earlier = prompts.words(table), waits.asks(before)
    newly_awaited = [seat for seat, ask in waits.asks(game).items() if earlier.get(seat) != ask]
    message = Message(
        text=table.named("\n".join([trace, *footnote(trace + asking)])),
        controls=prompts.controls(table),
        ping=[table.players[seat].id for seat in newly_awaited if seat in table.players],
    )
    await outbox.post(
        work,
        table.place,
        message,
        game_id=table.id,
        passing=table.named(asking),
        anchor="prompt",
        prompt=game.prompt.id if game.prompt else None,
    )
