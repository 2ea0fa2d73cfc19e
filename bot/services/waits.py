"""The deadline row of each awaited seat. Its clock starts only when the prompt has been posted."""

from sqlalchemy import bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services.tables import Table
from bot.services.work import Work
from bot.store.schema import deadlines
from engine.game import AnyGame, Ask
from engine.stored import Seat, Stored

KIND = "wait"


class Wait(Stored):
    prompt: int
    allowance: int | None
    deadline: float | None = None

    def deadline_from(self, posted: float) -> float | None:
        return self.deadline or (posted + self.allowance if self.allowance else None)


_OF_GAME = (deadlines.c.game_id == bindparam("game"), deadlines.c.kind == KIND)
_SELECT = select(deadlines.c.subject, deadlines.c.detail).where(*_OF_GAME)
_DELETE = delete(deadlines).where(*_OF_GAME, deadlines.c.subject == bindparam("seat"))
_UPDATE = update(deadlines).where(*_OF_GAME, deadlines.c.subject == bindparam("seat"))
_INSERT = insert(deadlines)


def asks(game: AnyGame) -> dict[Seat, Ask]:
    return game.prompt.asks if game.prompt else {}


async def of_game(sql: AsyncConnection, game_id: int) -> dict[Seat, Wait]:
    rows = await sql.execute(_SELECT, {"game": game_id})
    return {row.subject: Wait.model_validate_json(row.detail) for row in rows}


async def follow(work: Work, table: Table, before: AnyGame) -> None:
    """Drop the rows of asks that have closed, and add rows for new ones."""
    game, old, new = table.game, asks(before), asks(table.game)
    if closed := [{"game": table.id, "seat": seat} for seat, ask in old.items() if new.get(seat) != ask]:
        await work.sql.execute(_DELETE, closed)
    step, rows = game.asking, []
    for seat, ask in new.items():
        if step and old.get(seat) != ask:
            can_lapse = step.default(game.state, seat) is not None
            wait = Wait(prompt=ask.opened, allowance=game.clock.allowance(step.kind) if can_lapse else None)
            rows.append({"subject": seat, "detail": wait.model_dump_json()})
    if rows:
        shared = {"kind": KIND, "guild_id": table.place.guild_id, "game_id": table.id}
        await work.sql.execute(_INSERT, [shared | row for row in rows])


async def start_clocks(work: Work, game_id: int, prompt: int) -> None:
    """This prompt has just been posted."""
    for seat, wait in (await of_game(work.sql, game_id)).items():
        if wait.prompt <= prompt and wait.deadline is None and wait.allowance:
            wait.deadline = wait.deadline_from(work.now)
            await save(work, game_id, seat, wait)


async def save(work: Work, game_id: int, seat: Seat, wait: Wait) -> None:
    values = {"game": game_id, "seat": seat, "due": wait.deadline, "detail": wait.model_dump_json()}
    await work.sql.execute(_UPDATE, values)
    if wait.deadline:
        work.dues.append(wait.deadline)
