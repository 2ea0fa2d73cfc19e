"""One user's many jobs never stand in line ahead of another's."""

import asyncio

import pytest

from bot.commands import COMMANDS, dispatch
from bot.commands.framework import Call, Command, Options
from bot.messages import Message, User
from bot.services.workers import pool, wire

ANN, BOB = 1, 2


async def settle():
    for _ in range(50):
        await asyncio.sleep(0)


@pytest.fixture
async def desk(monkeypatch):
    """A pool whose jobs wait at a gate, and a command that runs one."""

    class Desk:
        begun, opened, kind = [], asyncio.Event(), pool.LONG

        @staticmethod
        async def ask(*users):
            asked = [dispatch.run(Call(None, User(id=user, name="A"), 1, 1), "heavy", {}) for user in users]
            answers = asyncio.gather(*asked)
            await settle()
            return answers

    async def in_a_worker(_, request):
        Desk.begun += wire.unpack(request[wire.HEADER :])[2]
        await Desk.opened.wait()
        return wire.pack(("Done.", None))[wire.HEADER :]

    async def heavy(call, options):
        return Message(text=await pool.run(Desk.kind, str, call.user.id))

    monkeypatch.setattr(pool, "_pool", pool._Pool())
    monkeypatch.setattr(pool, "_in_a_worker", in_a_worker)
    monkeypatch.setitem(COMMANDS, "heavy", Command("heavy", "Work hard", Options, heavy))
    return Desk


@pytest.mark.parametrize("kind", [pool.LONG, pool.PICTURE, pool.RULES])
async def test_users_take_turns(desk, kind):
    desk.kind = kind
    answers = await desk.ask(ANN, ANN, ANN, ANN, BOB, BOB)
    assert desk.begun == [ANN, BOB][: kind.at_once]
    desk.opened.set()
    assert all(answer.ok for answer in await answers)
    assert desk.begun == [ANN, BOB, ANN, BOB, ANN, ANN]


@pytest.mark.parametrize("kind", [pool.LONG, pool.ESTIMATE])
async def test_one_user_may_have_only_so_many_waiting(desk, kind):
    desk.kind = kind
    answers = await desk.ask(*[ANN] * (kind.most_each + 1), BOB)
    desk.opened.set()
    *served, refused, bobs = await answers
    assert all(answer.ok for answer in [*served, bobs])
    assert "still working on what you asked" in refused.response.text
    assert (await (await desk.ask(ANN)))[0].ok


async def test_a_job_that_is_given_up_frees_its_place(desk):
    (await desk.ask(*[ANN] * pool.LONG.most_each)).cancel()
    await settle()
    desk.opened.set()
    assert (await (await desk.ask(ANN)))[0].ok


async def test_the_bots_own_jobs_are_never_refused(desk):
    jobs = asyncio.gather(*(pool.run(pool.PICTURE, str, number) for number in range(30)))
    await settle()
    desk.opened.set()
    assert await jobs == ["Done."] * 30
