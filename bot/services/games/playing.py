"""Opening games and playing actions. Snapshot, log, deadlines and posts all change in one transaction."""

import logging
import secrets
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from bot.messages import REFEREE, User, people
from bot.services import timers
from bot.services.games import announcing, board_message, checkpoints, limits, loading, seat_deadlines
from bot.services.games.loaded_game import ALONE, Lineage, LoadedGame
from bot.services.outbox import queuing
from bot.services.transaction import Place, Transaction
from bot.services.workers import pool, slices, thinking
from bot.store import queries
from engine.common.actions import Action, End, Join, Leave, Reply, Substitute
from engine.common.markup import mark
from engine.common.patience import OutOfTime
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.game import lobby, snapshot, undo
from engine.game.applying import Applied
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.log.chain import record
from engine.orders.autoplay import Run
from engine.timing.events import Considered, Event, Intervened, Proposed, Undone

logger = logging.getLogger(__name__)

RESULT = "result"
"""The kind of deadline row that a finished game leaves for its tournament."""


CARRY_ON = "answering"
"""The kind that has the next slice of a long run of automatic answers played."""
T = TypeVar("T")


async def create(
    tx: Transaction, place: Place, ruleset: AnyRuleset, tournament_id: int | None = None, lineage: Lineage = ALONE
) -> LoadedGame:
    """An empty lobby. It needs no interaction, and announces nothing until something is played."""
    old = await loading.in_channel(tx.sql, place.channel_id)
    if old and old.game.status != "over" and old.forsaken(tx.now):
        await play(tx, old, End(cause="abandoned"))
    tx.repeatable = False
    game = snapshot.new_game(ruleset, secrets.token_hex(32))
    now = int(tx.now)
    progress = queries.games.Progress(snapshot.dump(game), entries=0, head="", moved_at=now)
    game_id = await queries.games.create(tx.sql, *place, ruleset.name, tournament_id, lineage, progress)
    if game_id is None:
        raise Refusal("This channel already has a game. Finish it, call it off with /game end, or use a new thread.")
    return LoadedGame(game_id, place, ruleset, game, {}, moved_at=now, tournament_id=tournament_id, lineage=lineage)


async def move(tx: Transaction, loaded: LoadedGame, place: Place) -> None:
    """Carry on in another channel, with whatever could not be posted in the old one."""
    loaded.place = place
    await queries.games.move(tx.sql, loaded.id, place.channel_id)
    await queries.outbox.redirect(tx.sql, loaded.id, place.channel_id)
    await save(tx, loaded)
    await board_message.post(tx, loaded)
    await announcing.announce(tx, loaded, loaded.game, [])


async def seat(tx: Transaction, loaded: LoadedGame, user: User, own: Seat | None = None) -> Join:
    """Give a user the next free seat, or her own from the last battle. The caller must play the returned action."""
    if (taken := loaded.seat_of(user.id)) is not None:
        raise Refusal(f"You are already in this game, as {loaded.ruleset.seat_title(taken)}.")
    if own is None and not loaded.tournament_id:
        await limits.check_open_games(tx.sql, user)
    occupied = loaded.game.model_copy(update={"seats": [*loaded.players, *loaded.game.seats]})
    free = lobby.free_seat(loaded.ruleset, occupied) if own is None else own
    await queries.games.add_seat(tx.sql, queries.games.Seat(loaded.id, free, user.id, user.name))
    loaded.players[free] = user
    return Join(seat=free, practice=user == REFEREE)


async def unseat(tx: Transaction, loaded: LoadedGame, leaving: Seat) -> None:
    await play(tx, loaded, Leave(seat=leaving))
    await queries.games.remove_seat(tx.sql, loaded.id, leaving)


async def reseat(tx: Transaction, loaded: LoadedGame, seat: Seat, user: User) -> None:
    await queries.games.give_seat(tx.sql, loaded.id, seat, user.id, user.name)
    loaded.players[seat] = user


async def play(tx: Transaction, loaded: LoadedGame, *actions: Action) -> None:
    """Apply the actions and any orders that they set off, save, and queue one post about it all.

    A refusal must roll `tx` back.
    """
    await commit(tx, loaded, await rehearse(tx, loaded, *actions))


async def rehearse(tx: Transaction, loaded: LoadedGame, *actions: Action) -> Run:
    """The first half of `play`, which writes nothing."""
    await limits.check_lobby_log(tx.sql, loaded, actions)
    await checkpoints.fetch_for(tx.sql, loaded, actions)
    for action in actions:
        action.at = int(tx.now)
    run = await _work_out(tx, loaded, actions)
    _check_empty_seats(loaded, run.game)
    return run


async def _work_out(tx: Transaction, loaded: LoadedGame, actions: tuple[Action, ...]) -> Run:
    given = (loaded.game, loaded.ruleset, actions, int(tx.now))
    large = loaded.large and not any(isinstance(action, End) for action in actions)
    with suppress(OutOfTime):
        return thinking.here(large, slices.play, *given, tx.scripted_dice)
    work = partial(pool.run, pool.RULES, slices.play_in_worker, *given)
    if not tx.repeatable:
        return await work()
    key = (snapshot.dump(loaded.game), *(action.model_dump_json(exclude={"at"}) for action in actions))
    return await thinking.outside_the_transaction(key, work)


def _check_empty_seats(loaded: LoadedGame, after: AnyGame) -> None:
    """A forgotten player's units must stay out of play, where they would await an answer from nobody."""
    in_play = loaded.ruleset.rosters.has_units_in_play
    for empty in set(loaded.game.seats) - set(loaded.players):
        if in_play(after.state, empty) and not in_play(loaded.game.state, empty):
            raise Refusal(f"{loaded.ruleset.seat_title(empty)} has left for good, so nobody could play that unit.")


async def commit(tx: Transaction, loaded: LoadedGame, run: Run) -> None:
    """The second half of `play`."""
    before = loaded.game
    loaded.game = run.game
    rows = [_log_row(loaded, applied, exchange) for applied, exchange in run.played]
    if _moves_on(before, run):
        loaded.moved_at = int(tx.now)
    await save(tx, loaded)
    for seat, notice in run.notices:
        if seat in loaded.players and people([loaded.players[seat]]):
            text = loaded.named(f"In {mark('channel', loaded.place.channel_id)}: {notice}")
            await queuing.whisper(tx, loaded.place.guild_id, loaded.players[seat].id, text)
    if loaded.game.answering and not (before.answering and await _will_carry_on(tx, loaded)):
        await timers.schedule(tx, CARRY_ON, loaded.place.guild_id, tx.now, loaded.id)
    if rows:
        await queries.games.append_log(tx.sql, rows)
        moved = before.status == "lobby" or loaded.ruleset.views.board_differs(before.state, loaded.game.state)
        await seat_deadlines.follow(tx, loaded, before, _freely_undone(before, run))
        await board_message.follow(tx, loaded, before, moved)
        await announcing.announce(tx, loaded, before, run.played, run.hints, moved)
        if loaded.tournament_id and loaded.game.status == "over":
            await timers.schedule(tx, RESULT, loaded.place.guild_id, tx.now, loaded.tournament_id)
        logger.info("game=%s entry=%s %s", loaded.id, loaded.entries, run.played[0][0].action.action)
    elif before.answering and not loaded.game.answering:
        await announcing.announce(tx, loaded, before, [])


async def carry_on(tx: Transaction, row: queries.deadlines.Deadline) -> None:
    """Play the next slice, unless a player's own move has seen to it."""
    loaded = await loading.by_id(tx.sql, row.subject)
    if await queries.deadlines.claim(tx.sql, row) and loaded and loaded.game.answering:
        await play(tx, loaded)


async def _will_carry_on(tx: Transaction, loaded: LoadedGame) -> bool:
    return await queries.deadlines.scheduled_for(tx.sql, CARRY_ON, loaded.id) is not None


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


async def instruct(tx: Transaction, loaded: LoadedGame, change: Callable[[], T]) -> T:
    """Change a player's orders, which at once answer anything open that they cover."""
    with thinking.briefly():
        result = change()
    await play(tx, loaded)
    return result


async def save(tx: Transaction, loaded: LoadedGame) -> None:
    await checkpoints.put_away(tx.sql, loaded)
    text = snapshot.dump(loaded.game)
    progress = queries.games.Progress(text, loaded.entries, loaded.head, loaded.moved_at)
    if not await queries.games.save(tx.sql, loaded.id, loaded.version, progress):
        raise Refusal("The game changed at the same moment, so nothing was done. Please try again.")
    if loaded.game.status == "over":
        await queries.games.close(tx.sql, loaded.id)
    loaded.version += 1
    loaded.note_saved(text)


def _log_row(loaded: LoadedGame, applied: Applied, exchange: int) -> queries.games.LogEntry:
    entry = record(loaded.ruleset, loaded.game.dice.seed, applied, loaded.entries + 1, loaded.head)
    loaded.entries = entry.number
    loaded.head = entry.hash
    action = applied.action
    mover = action.seat if isinstance(action, Reply) and action.origin == "player" else None
    return queries.games.LogEntry(loaded.id, entry.number, exchange, mover, entry.model_dump_json())
