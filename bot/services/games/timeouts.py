"""What time does to a game: reminders and lapses."""

import logging

from bot.messages import Button, Message, moment, people
from bot.services.games import loading, playing, seat_deadlines
from bot.services.games.loaded_game import LoadedGame
from bot.services.outbox import queuing
from bot.services.transaction import Transaction
from bot.services.workers import pool, thinking
from bot.store import queries
from engine.common.actions import Action, Pause
from engine.common.markup import listing, player
from engine.common.stored import Seat
from engine.game import applying

logger = logging.getLogger(__name__)


async def remind_or_lapse(tx: Transaction, row: queries.deadlines.Deadline) -> None:
    """A seat's reminder or deadline has come."""
    if row.game_id is None:
        return
    loaded = await loading.by_id(tx.sql, row.game_id)
    wait = (await seat_deadlines.of_game(tx.sql, row.game_id)).get(row.subject)
    if loaded is None or wait is None or wait.due is None or wait.due > tx.now:
        return
    if wait.deadline and wait.deadline <= tx.now and await _lapse(tx, loaded, row.subject, wait):
        return
    wait.reminded += 1
    wait.deadline = wait.deadline if wait.deadline and wait.deadline > tx.now else None
    wait.plan_reminder(tx.now)
    await seat_deadlines.save(tx, loaded.id, row.subject, wait)
    if (step := loaded.game.asking) and row.subject in loaded.players:
        means = "loses the game" if wait.reserve == 0 else step.silence(loaded.game.state)
        closes = f" It closes {moment(wait.deadline)}. Silence {means}." if wait.deadline else ""
        text = loaded.named(f"{player(row.subject)}, the game is waiting for you.{closes}")
        banked = wait.deadline and loaded.game.bank(row.subject)
        controls = [Button(label="Show me", press=loaded.press("board"), style="primary")]
        controls += [Button(label="More time", press=loaded.answer("game extend"))] if banked else []
        message = Message(text=text, controls=[*controls], ping=people([loaded.players[row.subject]]))
        await queuing.post(tx, loaded.place, message, game_id=loaded.id)


async def _lapse(tx: Transaction, loaded: LoadedGame, seat: Seat, wait: seat_deadlines.SeatDeadline) -> bool:
    """Play what the seat's silence amounts to. False if it amounts to nothing."""
    try:
        silence: Action | None
        if wait.reserve == 0:
            silence = applying.forfeit(loaded.game, seat, "out-of-time")
        else:
            silence = applying.timeout(loaded.game, seat)
        if silence is None:
            return False
        run = await playing.rehearse(tx, loaded, silence)
    except (thinking.StartOver, pool.WorkerDied):
        raise
    except Exception:
        # The rules are deterministic, so trying again could only fail again.
        logger.exception("The timeout of seat %s cannot be played, so the game is paused", seat)
        await _halt(tx, loaded, seat)
    else:
        await playing.commit(tx, loaded, run)
    return True


async def _halt(tx: Transaction, loaded: LoadedGame, seat: Seat) -> None:
    await playing.play(tx, loaded, Pause())
    who = "a judge" if loaded.tournament_id else "any player"
    text = (
        f"I have paused this game: time ran out for {player(seat)}, and I could not play the default answer. "
        f"Nothing is lost. Answer the prompt by hand, or put the game right with /ref. Then {who} can /game resume. "
        "Please tell the host, too."
    )
    message = Message(
        text=loaded.named(f"{listing(map(player, loaded.players))}: {text}"),
        controls=[Button(label="Show me", press=loaded.press("board"), style="primary")],
        ping=people(loaded.players.values()),
    )
    await queuing.post(tx, loaded.place, message, game_id=loaded.id)
