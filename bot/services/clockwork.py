"""What time does to a game: reminders and lapses."""

from typing import Any

from sqlalchemy import Row

from bot.messages import Button, Message, moment
from bot.services import games, outbox, tables, waits
from bot.services.work import Work
from engine import referee
from engine.text import player


async def ring(work: Work, row: Row[Any]) -> None:
    """A seat's reminder or deadline has come."""
    table = await tables.by_id(work.sql, row.game_id)
    wait = (await waits.of_game(work.sql, row.game_id)).get(row.subject)
    if table is None or wait is None or wait.due is None or wait.due > work.now:
        return
    if wait.deadline and wait.deadline <= work.now and wait.reserve == 0:
        await games.play(work, table, referee.forfeit(table.ruleset, table.game, row.subject, "ran out of time"))
        return
    if wait.deadline and wait.deadline <= work.now and (silence := referee.timeout(table.game, row.subject)):
        await games.play(work, table, silence)
        return
    wait.reminded += 1
    wait.deadline = wait.deadline if wait.deadline and wait.deadline > work.now else None
    wait.plan_reminder(work.now)
    await waits.save(work, table.id, row.subject, wait)
    if (step := table.game.asking) and row.subject in table.players:
        means = "loses the game" if wait.reserve == 0 else step.silence(table.game.state)
        closes = f" It closes {moment(wait.deadline)}. Silence {means}." if wait.deadline else ""
        text = table.named(f"{player(row.subject)}, the game is waiting for you.{closes}")
        banked = wait.deadline and table.game.bank(row.subject)
        controls = [Button(label="Show me", press=table.press("board"), style="primary")]
        controls += [Button(label="More time", press=table.press("game extend"))] if banked else []
        message = Message(text=text, controls=[*controls], ping=[table.players[row.subject].id])
        await outbox.post(work, table.place, message, game_id=table.id)
