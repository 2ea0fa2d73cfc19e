"""Opening games and playing actions. Snapshot, log, deadlines and posts all change in one transaction."""

import logging
import secrets
from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import bindparam, delete, insert, update
from sqlalchemy.exc import IntegrityError

from bot.messages import Button, Message, User
from bot.services import timers
from bot.services.games import board_message, loaded_game, prompt_message, seat_deadlines
from bot.services.games.loaded_game import LoadedGame
from bot.services.outbox import queuing
from bot.services.transaction import Place, Transaction
from bot.store import schema
from bot.store.prepared import Prepared
from bot.store.schema import games, log, seats
from engine.common.markup import mark
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.explain.narration import footnote, narrate
from engine.game import lobby, snapshot, undo
from engine.game.actions import Action, End, Join, Leave, Reply, Substitute
from engine.game.applying import Applied
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.log.chain import record
from engine.orders.autoplay import Run
from engine.timing.events import Considered, Event, Finished, Intervened, Proposed, Undone

logger = logging.getLogger(__name__)

RESULT = "result"
"""The kind of deadline row that a finished game leaves for its tournament."""
_UNCHANGED = (games.c.id == bindparam("game"), games.c.version == bindparam("seen"))
_SAVE = Prepared(update(games).where(*_UNCHANGED).returning(games.c.id))
_APPEND = Prepared(insert(log))
T = TypeVar("T")


async def create(work: Transaction, place: Place, ruleset: AnyRuleset, tournament_id: int | None = None) -> LoadedGame:
    """An empty lobby. It needs no interaction, and announces nothing until something is played."""
    old = await loaded_game.in_channel(work.sql, place.channel_id)
    if old and old.game.status != "over" and old.forsaken(work.now):
        await play(work, old, End(reason="it was abandoned"))
    game = snapshot.new_game(ruleset, secrets.token_hex(32))
    row = {"ruleset": ruleset.name, "snapshot": snapshot.dump(game), "open_in": place.channel_id}
    fresh = {"version": 0, "entries": 0, "head": "", "moved_at": int(work.now), "tournament_id": tournament_id}
    try:
        created = await work.sql.execute(insert(games).returning(games.c.id), row | fresh | place._asdict())
    except IntegrityError:
        raise Refusal(
            "This channel already has a game. Finish it, call it off with /game end, or use a new thread."
        ) from None
    return LoadedGame(
        created.scalar_one(), place, ruleset, game, {}, moved_at=int(work.now), tournament_id=tournament_id
    )


async def move(work: Transaction, table: LoadedGame, place: Place) -> None:
    """Carry on in another channel, with whatever could not be posted in the old one."""
    table.place = place
    await work.sql.execute(update(games).filter_by(id=table.id).values(channel_id=place.channel_id))
    await work.sql.execute(update(schema.outbox).filter_by(game_id=table.id).values(channel_id=place.channel_id))
    await save(work, table)
    await board_message.post(work, table)
    await _announce(work, table, table.game, [])


async def seat(work: Transaction, table: LoadedGame, user: User) -> Join:
    """Give a user the next free seat. The caller must play the action that this returns."""
    if (taken := table.seat_of(user.id)) is not None:
        raise Refusal(f"You are already in this game, as {table.ruleset.seat_title(taken)}.")
    free = lobby.free_seat(table.ruleset, table.game.model_copy(update={"seats": list(table.players)}))
    await work.sql.execute(insert(seats), {"game_id": table.id, "seat": free, "user_id": user.id, "name": user.name})
    table.players[free] = user
    return Join(seat=free)


async def unseat(work: Transaction, table: LoadedGame, leaving: Seat) -> None:
    await play(work, table, Leave(seat=leaving))
    await work.sql.execute(delete(seats).where(seats.c.game_id == table.id, seats.c.seat == leaving))


async def reseat(work: Transaction, table: LoadedGame, seat: Seat, user: User) -> None:
    where = (seats.c.game_id == table.id, seats.c.seat == seat)
    await work.sql.execute(update(seats).where(*where).values(user_id=user.id, name=user.name))
    table.players[seat] = user


async def play(work: Transaction, table: LoadedGame, *actions: Action) -> None:
    """Apply the actions and any orders that they set off, save, and queue one post about it all.

    A refusal must roll `work` back.
    """
    await commit(work, table, rehearse(work, table, *actions))


def rehearse(work: Transaction, table: LoadedGame, *actions: Action) -> Run:
    """The first half of `play`, which writes nothing."""
    run = Run(table.ruleset, table.game, work.loaded)
    for action in actions:
        action.at = int(work.now)
        run.play(action)
    _check_empty_seats(table, run.game)
    run.follow_orders(int(work.now))
    return run


def _check_empty_seats(table: LoadedGame, after: AnyGame) -> None:
    """A forgotten player's units must stay out of play, where they would await an answer from nobody."""
    in_play = table.ruleset.has_units_in_play
    for empty in set(table.game.seats) - set(table.players):
        if in_play(after.state, empty) and not in_play(table.game.state, empty):
            raise Refusal(f"{table.ruleset.seat_title(empty)} has left for good, so nobody could play that unit.")


async def commit(work: Transaction, table: LoadedGame, run: Run) -> None:
    """The second half of `play`."""
    before, table.game = table.game, run.game
    rows = [_log_row(table, applied, exchange) for applied, exchange in run.played]
    if _moves_on(before, run):
        table.moved_at = int(work.now)
    await save(work, table)
    for seat, notice in run.notices:
        if seat in table.players:
            text = table.named(f"In {mark('channel', table.place.channel_id)}: {notice}")
            await queuing.whisper(work, table.place.guild_id, table.players[seat].id, text)
    if rows:
        await _APPEND(work.sql, *rows)
        await seat_deadlines.follow(work, table, before, _freely_undone(before, run))
        await board_message.follow(work, table, before)
        await _announce(work, table, before, run.played)
        if table.tournament_id and table.game.status == "over":
            await timers.schedule(work, RESULT, table.place.guild_id, work.now, table.tournament_id)
        logger.info("game=%s entry=%s %s", table.id, table.entries, run.played[0][0].action.action)


def _events(run: Run) -> list[Event]:
    return [event for applied, _ in run.played for event in applied.events]


def _moves_on(before: AnyGame, run: Run) -> bool:
    """Whether the time until the game counts as abandoned starts afresh. Mere talk must not do that."""
    after = run.game
    if after.status == "lobby":
        return any(not isinstance(event, Proposed | Considered | Intervened) for event in _events(run))
    if all(isinstance(applied.action, Substitute) and applied.action.voluntary for applied, _ in run.played):
        return False
    resumed = before.paused and not after.paused
    return resumed or after.status != before.status or after.prompts != before.prompts


def _freely_undone(before: AnyGame, run: Run) -> Seat | None:
    for event in _events(run):
        if isinstance(event, Undone) and not undo.obstacle(before, event.seat):
            return event.seat
    return None


async def instruct(work: Transaction, table: LoadedGame, change: Callable[[], T]) -> T:
    """Change a player's orders, which at once answer anything open that they cover."""
    result = change()
    await play(work, table)
    return result


async def save(work: Transaction, table: LoadedGame) -> None:
    saved = await _SAVE(
        work.sql,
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
    if not saved:
        raise Refusal("The game changed at the same moment, so nothing was done. Please try again.")
    table.version += 1


def _log_row(table: LoadedGame, applied: Applied, exchange: int) -> dict[str, object]:
    entry = record(table.ruleset, table.game.dice.seed, applied, table.entries + 1, table.head)
    table.entries, table.head = entry.number, entry.hash
    action = applied.action
    return {
        "game_id": table.id,
        "number": entry.number,
        "exchange": exchange,
        "mover": action.seat if isinstance(action, Reply) and action.origin == "player" else None,
        "entry": entry.model_dump_json(),
    }


async def _announce(work: Transaction, table: LoadedGame, before: AnyGame, done: list[tuple[Applied, int]]) -> None:
    game = table.game
    trace = "\n".join(narrate(table.ruleset, [event for applied, _ in done for event in applied.events]))
    if game.status == "over" and before.status == "playing":
        trace += f"\nDice seed: {', then '.join(game.dice.seeds)}\nLog head: {table.head}"
        trace += "\n/game export gives the log to check them against."
    asking, earlier = prompt_message.words(table), seat_deadlines.asks(before)
    newly_awaited = [seat for seat, ask in seat_deadlines.asks(game).items() if earlier.get(seat) != ask]
    substitutes = [applied.action.seat for applied, _ in done if isinstance(applied.action, Substitute)]
    newly_awaited += [seat for seat in substitutes if seat in game.waiting and seat not in newly_awaited]
    if game.proposal and game.proposal != before.proposal:
        newly_awaited = sorted({*newly_awaited, *prompt_message.consulted(table)})
    resolved = [exchange for applied, exchange in done if any(isinstance(event, Finished) for event in applied.events)]
    why = [
        Button(label="Why this order?", press=table.press("why", exchange=str(n)), lasting=True) for n in resolved[-1:]
    ]
    message = Message(
        text=table.named("\n".join([trace, *footnote(trace + asking)])),
        controls=[*why],
        ping=[table.players[seat].id for seat in newly_awaited if seat in table.players],
    )
    await queuing.post(
        work,
        table.place,
        message,
        game_id=table.id,
        passing=table.named(asking),
        anchor="prompt",
        prompt=game.prompt.id if game.prompt else None,
        entry=table.entries,
    )
