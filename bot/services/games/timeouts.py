"""What time does to a game: reminders and lapses."""

import logging

from bot.messages import Button, Message, moment, people
from bot.services.games import committing, playing, seat_deadlines
from bot.services.games.change import Change
from bot.services.games.deadline import SeatDeadline
from bot.services.games.loaded_game import LoadedGame
from bot.services.outbox import queuing
from bot.services.transaction import Services, Transaction
from bot.services.workers import pool
from bot.store import queries
from engine.common.actions import Pause
from engine.common.language import listing, sentences, tr
from engine.common.markup import player
from engine.common.stored import Seat
from engine.game import applying

logger = logging.getLogger(__name__)


async def remind_or_lapse(services: Services, row: queries.DeadlineRow) -> None:
    """Remind an awaited seat or, if its time is up, play what its silence amounts to."""
    seat = row.subject
    async with playing.holding(services, row.game_id or 0) as change:
        if change is None:
            return
        deadline, now = change.loaded.deadlines.get(seat), services.clock()
        if deadline is None or deadline.due is None or deadline.due > now:
            return
        time_is_up = deadline.deadline is not None and deadline.deadline <= now
        if time_is_up:
            await _work_out_lapse(services, change, seat, deadline)

        async with services.transaction(row.guild_id, awaited=False) as tx:
            if (await seat_deadlines.of_game(tx.sql, change.loaded.id)).get(seat) != deadline:
                return  # It has been given more time meanwhile.
            if change.run:
                await committing.commit(tx, change)
            else:
                if time_is_up:  # Silence means nothing at this prompt, so from now on there are only reminders.
                    deadline.deadline = None
                await _remind(tx, change.loaded, seat, deadline)


async def _work_out_lapse(services: Services, change: Change, seat: Seat, deadline: SeatDeadline) -> None:
    """Add the seat's silence to the change, if that amounts to anything."""
    game = change.loaded.game
    out_of_time = deadline.reserve == 0
    try:
        silence = applying.forfeit(game, seat, "out-of-time") if out_of_time else applying.timeout(game, seat)
        if silence:
            await playing.play(services, change, silence)
    except pool.WorkerDied:
        raise
    except Exception:
        # The rules are deterministic, so trying again could only fail again.
        logger.exception("game=%s is paused, since the timeout of seat %s cannot be played", change.loaded.id, seat)
        await playing.play(services, change, Pause())
        change.alongside.append(lambda tx: _say_why_paused(tx, change.loaded, seat))


async def _remind(tx: Transaction, loaded: LoadedGame, seat: Seat, deadline: SeatDeadline) -> None:
    deadline.reminded += 1
    deadline.plan_reminder(tx.now)
    await seat_deadlines.save(tx, loaded.id, seat, deadline)
    step = loaded.game.asking
    if step is None or seat not in loaded.players:
        return
    means = tr("Silence loses the game.") if deadline.reserve == 0 else step.silence(loaded.game.state)
    closes = [tr("Your time runs out {moment}.", moment=moment(deadline.deadline)), means] if deadline.deadline else []
    text = loaded.named(sentences(tr("{player}, the game is waiting for you.", player=player(seat)), *closes))
    controls = [Button(label=tr("Show me"), press=loaded.press("board"), style="primary")]
    if deadline.deadline and loaded.game.bank(seat):
        controls.append(Button(label=tr("More time"), press=loaded.answer("game extend")))
    message = Message(text=text, controls=[*controls], ping=people([loaded.players[seat]]))
    await queuing.post(tx, loaded.place, message, game_id=loaded.id)


async def _say_why_paused(tx: Transaction, loaded: LoadedGame, seat: Seat) -> None:
    who = tr("a judge") if loaded.tournament_id else tr("any player")
    text = tr(
        "I have paused this game: time ran out for {player}, and I could not play the default "
        "answer. Nothing is lost. Answer the prompt by hand, or put the game right with /ref. Then "
        "{who} can /game resume. Please tell the host, too.",
        player=player(seat),
        who=who,
    )
    message = Message(
        text=loaded.named(f"{listing(map(player, loaded.players))}: {text}"),
        controls=[Button(label=tr("Show me"), press=loaded.press("board"), style="primary")],
        ping=people(loaded.players.values()),
    )
    await queuing.post(tx, loaded.place, message, game_id=loaded.id)
