from sqlalchemy import select

from bot.services.games import timeouts
from bot.store.schema import deadlines

WINDOW = """
red: /game new ruleset:voidsiege window:10m
red: /roster starter
blue: /roster starter
red: /game start first:red
red: /declare command:Run unit:"Kiln Rifles" to:"toward Brine Sentries"
"""


async def test_a_deadline_read_before_its_window_closed_does_not_lapse_the_next_prompt(local):
    await local.do(WINDOW)
    async with local.app.database.read() as sql:
        row = (await sql.execute(select(deadlines).where(deadlines.c.kind == "wait"))).one()
    await local.do("blue: /pass")
    before = await local.game()

    await timeouts.remind_or_lapse(local.app, row)

    assert before.game.waiting == [row.subject]
    assert await local.game() == before


async def test_a_reminder_that_is_saved_late_leaves_the_deadline_standing(local, monkeypatch):
    await local.do(WINDOW)
    remind = timeouts._remind

    async def late(tx, *given):
        tx.now += 600
        await remind(tx, *given)

    monkeypatch.setattr(timeouts, "_remind", late)
    assert "Time ran out" in await local.do("!wait 11m")
