"""Writing a change. Its snapshot, seats, log, deadlines and posts are all in one transaction."""

import logging

from bot.messages import people
from bot.services import timers
from bot.services.games import (
    announcing,
    board_message,
    checkpoints,
    limits,
    loading,
    rated_games,
    seat_deadlines,
    threads,
)
from bot.services.games.change import Change
from bot.services.games.loaded_game import CHALLENGE_LASTS, NOT_SAVED, LoadedGame
from bot.services.outbox import queuing
from bot.services.players import preferences
from bot.services.transaction import Place, Transaction
from bot.store import queries
from engine.common.actions import End, Reply, Substitute
from engine.common.language import tr
from engine.common.markup import mark
from engine.common.refusal import Refusal
from engine.game import snapshot
from engine.game.applying import Applied
from engine.log.chain import record
from engine.orders import editing
from engine.orders.autoplay import Run
from engine.timing.events import Considered, Intervened, Proposed

logger = logging.getLogger(__name__)

RESULT = "result"
"""The kind of deadline row that a finished game leaves for its tournament."""
CARRY_ON = "answering"
"""The kind that has the next slice of a long run of automatic answers played."""
CHALLENGE = "challenge"
"""The kind at which a challenge lapses."""


class ChannelBusy(Refusal):
    """A channel holds one game at a time."""


class Overtaken(Refusal):
    """Something that does not take the game's lock changed the game after it was loaded."""


async def commit(tx: Transaction, change: Change) -> None:
    """Write everything that follows from a change. A refusal must roll `tx` back."""
    for write in change.alongside:
        await write(tx)
    loaded, before, run = change.loaded, change.before, change.run
    if run is None:
        return
    await limits.check(tx.sql, change, run)
    if loaded.id == NOT_SAVED:
        await _create(tx, loaded)

    await _set_dials(tx, change)

    entries = [_log_row(loaded, applied, exchange) for applied, exchange in run.played]
    if _moves_on(change, run):
        loaded.moved_at = int(tx.now)
    await save(tx, loaded)
    await _save_seats(tx, change)
    await _save_challenge(tx, change)
    await threads.follow(tx, change)
    await _tell_privately(tx, loaded, run)
    if loaded.game.answering and not (before.answering and await _will_carry_on(tx, loaded)):
        await timers.schedule(tx, CARRY_ON, loaded.place.guild_id, tx.now, loaded.id)

    if entries:
        await queries.games.append_log(tx.sql, entries)
        await seat_deadlines.follow(tx, loaded, before, change.events)
        await board_message.follow(tx, change)
        await announcing.announce(tx, loaded, before, run.played, run.hints)
        if loaded.tournament_id and loaded.game.status == "over":
            await timers.schedule(tx, RESULT, loaded.place.guild_id, tx.now, loaded.tournament_id)
        elif loaded.game.status == "over" and before.status == "playing":
            await rated_games.record(tx, loaded)
        logger.info("game=%s entry=%s %s", loaded.id, loaded.entries, run.played[0][0].action.action)
    elif (before.answering and not loaded.game.answering) or loaded.challenged != change.challenged_before:
        await announcing.announce(tx, loaded, before, [], run.hints)


async def save(tx: Transaction, loaded: LoadedGame) -> None:
    """Write the snapshot, unless the saved game is no longer the one that was loaded."""
    await checkpoints.put_away(tx.sql, loaded)
    text = snapshot.dump(loaded.game)
    progress = queries.games.Progress(text, loaded.entries, loaded.head, loaded.moved_at)
    if not await queries.games.save(tx.sql, loaded.id, loaded.version, progress):
        raise Overtaken(tr("The game changed at the same moment, so nothing was done. Please try again."))
    if loaded.game.status == "over":
        await queries.games.close(tx.sql, loaded.id)
    loaded.version += 1
    loaded.note_saved(text)


async def move(tx: Transaction, loaded: LoadedGame, place: Place) -> None:
    """Carry on in another channel, with whatever could not be posted in the old one."""
    loaded.place = place
    await queries.games.move(tx.sql, loaded.id, place.channel_id)
    await queries.outbox.redirect(tx.sql, loaded.id, place.channel_id)
    await save(tx, loaded)
    await board_message.post(tx, loaded)
    await announcing.announce(tx, loaded, loaded.game, [])


async def end(tx: Transaction, loaded: LoadedGame, ending: End) -> None:
    """Stop a game from outside its rules, inside the caller's transaction."""
    ending.at = int(tx.now)
    run = Run(loaded.ruleset, loaded.game)
    run.play(ending)
    change = Change(loaded)
    change.add(run)
    await commit(tx, change)


async def _create(tx: Transaction, loaded: LoadedGame) -> None:
    old = await loading.in_channel(tx.sql, loaded.place.channel_id)
    if old and old.game.status != "over" and old.forsaken(tx.now):
        await end(tx, old, End(cause="abandoned"))
    if old and not loaded.tournament_id:
        loaded.opened_in = old.opened_in
    loaded.moved_at = int(tx.now)
    game_id = await queries.games.create(
        tx.sql, *loaded.place, loaded.ruleset.name, loaded.tournament_id, loaded.lineage, loaded.opened_in
    )
    if game_id is None:
        raise ChannelBusy(
            tr("This channel already has a game. Finish it, call it off with /game end, or use a thread.")
        )
    loaded.id = game_id


async def _set_dials(tx: Transaction, change: Change) -> None:
    """Start each newcomer's dial where she last set it. A game against the bot is for learning, so it has none."""
    loaded = change.loaded
    if loaded.game.practice_seat is not None or loaded.ruleset.one_phone(loaded.game.state):
        return
    for seat, user in loaded.players.items():
        if seat not in loaded.game.orders and user.id not in [each.id for each in change.players_before.values()]:
            position = (await preferences.load(tx.sql, user.id)).dial
            if position and position in loaded.ruleset.orders.sets:
                editing.give_set(loaded.ruleset, loaded.game, seat, position)


async def _save_seats(tx: Transaction, change: Change) -> None:
    loaded, before = change.loaded, change.players_before
    for seat in before.keys() - loaded.players.keys():
        await queries.games.remove_seat(tx.sql, loaded.id, seat)
    for seat, user in loaded.players.items():
        if seat not in before:
            clock = loaded.clocks[seat].model_dump_json() if seat in loaded.clocks else None
            row = queries.SeatRow(game_id=loaded.id, seat=seat, user_id=user.id, name=user.name, clock=clock)
            await queries.games.add_seat(tx.sql, row)
        elif user != before[seat]:
            await queries.games.give_seat(tx.sql, loaded.id, seat, user.id, user.name)


async def _save_challenge(tx: Transaction, change: Change) -> None:
    loaded, kept = change.loaded, queries.games.KEPT
    if loaded.challenged and (loaded.game.status != "lobby" or loaded.seat_of(loaded.challenged.id) is not None):
        loaded.challenged = None
    if loaded.challenged and not change.challenged_before:
        row = queries.SeatRow(game_id=loaded.id, seat=kept, user_id=loaded.challenged.id, name=loaded.challenged.name)
        await queries.games.add_seat(tx.sql, row)
        await timers.schedule(tx, CHALLENGE, loaded.place.guild_id, tx.now + CHALLENGE_LASTS, loaded.id)
    elif change.challenged_before and not loaded.challenged:
        await queries.games.remove_seat(tx.sql, loaded.id, kept)
        await queries.deadlines.unschedule(tx.sql, CHALLENGE, loaded.id)


async def _tell_privately(tx: Transaction, loaded: LoadedGame, run: Run) -> None:
    for seat, notice in run.notices:
        if seat in loaded.players and people([loaded.players[seat]]):
            text = loaded.named(
                tr("In {channel}: {notice}", channel=mark("channel", loaded.place.channel_id), notice=notice)
            )
            await queuing.whisper(tx, loaded.place.guild_id, loaded.players[seat].id, text)


async def _will_carry_on(tx: Transaction, loaded: LoadedGame) -> bool:
    return await queries.deadlines.scheduled_for(tx.sql, CARRY_ON, loaded.id) is not None


def _moves_on(change: Change, run: Run) -> bool:
    """Say whether the time until the game counts as abandoned starts afresh. Mere talk must not do that."""
    before, after = change.before, run.game
    if after.status == "lobby":
        return any(not isinstance(event, Proposed | Considered | Intervened) for event in change.events)
    if all(isinstance(applied.action, Substitute) and applied.action.voluntary for applied, _ in run.played):
        return False
    resumed = before.paused and not after.paused
    return resumed or after.status != before.status or after.prompts != before.prompts


def _log_row(loaded: LoadedGame, applied: Applied, exchange: int) -> queries.LogRow:
    entry = record(loaded.ruleset, loaded.game.dice.seed, applied, loaded.entries + 1, loaded.head)
    loaded.entries = entry.number
    loaded.head = entry.hash
    action = applied.action
    mover = action.seat if isinstance(action, Reply) and action.origin == "player" else None
    return queries.LogRow.model_construct(
        game_id=loaded.id, number=entry.number, exchange=exchange, mover=mover, entry=entry.model_dump_json()
    )
