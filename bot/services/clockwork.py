"""What time does to a game: reminders, lapses, and making up for the bot's own downtime."""

from typing import Any

from sqlalchemy import ColumnElement, Row, func, select

from bot.messages import Button, Message, Press, moment
from bot.services import games, outbox, tables, waits
from bot.services.waits import Wait
from bot.services.work import Place, Work
from bot.store import schema
from bot.store.database import Database, upsert
from bot.store.schema import deadlines, facts
from engine import durations, quiet, referee
from engine.text import player

_WORTH_SAYING = 10 * durations.MINUTE


async def ring(work: Work, row: Row[Any]) -> None:
    """A seat's reminder or deadline has come."""
    table = await tables.by_id(work.sql, row.game_id, lock=True)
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


async def mark_alive(work: Work, name: str) -> None:
    await upsert(work.sql, facts, {"name": f"alive:{name}", "value": str(work.now)})


async def last_alive(database: Database, name: str, mine: ColumnElement[bool]) -> float:
    """When the bot stopped or, after a crash, its last sign of life, which errs on the players' side."""
    here = select(deadlines.c.game_id).where(mine)
    async with database.read() as sql:
        marked = await sql.scalar(select(facts.c.value).where(facts.c.name == f"alive:{name}"))
        moved = await sql.scalar(select(func.max(schema.games.c.moved_at)).where(schema.games.c.id.in_(here)))
    return max(float(marked or 0), moved or 0)


async def make_up_downtime(work: Work, name: str, mine: ColumnElement[bool], down_since: float) -> None:
    """Give each running clock back the time for which the bot was down."""
    running = select(deadlines, schema.games.c.channel_id).join(schema.games)
    told = set()
    for row in (await work.sql.execute(running.where(deadlines.c.kind == waits.KIND, deadlines.c.due > 0, mine))).all():
        wait = Wait.model_validate_json(row.detail)
        if not (wait.deadline and wait.started and wait.allowance) or wait.deadline <= down_since:
            continue
        since = max(down_since, wait.started)
        left = max(quiet.running(since, wait.deadline, wait.hours), min(wait.allowance, durations.MINUTE))
        later = quiet.after(work.now, left, wait.hours)
        if later - wait.deadline < 1:
            continue
        wait.deadline = later
        wait.plan_reminder(work.now)
        await waits.save(work, row.game_id, row.subject, wait)
        if work.now - since >= _WORTH_SAYING and row.game_id not in told:
            told.add(row.game_id)
            show = Button(label="Show me", press=Press(command="board", game=row.game_id))
            message = Message(text="I was offline, so the clocks have been given that time back.", controls=[show])
            await outbox.post(work, Place(row.guild_id, row.channel_id), message, game_id=row.game_id)
    await mark_alive(work, name)
