from sqlalchemy import select

from bot.services.games import seat_deadlines, timeouts
from bot.services.workers import pool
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


async def test_a_failed_lapse_does_not_undo_the_time_that_was_given_meanwhile(local, monkeypatch):
    await local.do(WINDOW)
    given = []

    async def extended_and_failing(services, change, seat, deadline):
        async with services.transaction(change.loaded.place.guild_id) as tx:
            deadline.extend(3600)
            await seat_deadlines.save(tx, change.loaded.id, seat, deadline)
        given.append(deadline.due)
        raise pool.WorkerDied

    monkeypatch.setattr(timeouts, "_work_out_lapse", extended_and_failing)
    local.now += 601
    await local.app.timers.fire_due()
    await local.app.timers.idle()
    assert given == [await local.app.timers.earliest()]
