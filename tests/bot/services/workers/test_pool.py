"""Real worker processes are shared, stopped at their limits, and import only what the bot does."""

import asyncio
import os
import sys
import time

import pytest

from bot.commands import dispatch
from bot.services.games import prompt_message
from bot.services.workers import pool, wire
from engine.common.refusal import Refusal
from engine.parts.rosters import Unclear
from tests.support import large_games
from tests.support.live_game import eventually
from tests.support.saved_games import SHOOT, call, do, open_game


def ask_which():
    raise Unclear("Which?", {"A Horror": "roster"})


@pytest.mark.slow
async def test_a_worker_is_stopped_at_its_limit_and_the_next_job_gets_another(workers):
    first = await pool.run(pool.RULES, os.getpid)
    assert first != os.getpid()
    with pytest.raises(Refusal, match="too much to work out in 0 seconds, so nothing was done"):
        await pool.run(pool.RULES._replace(seconds=0), time.sleep, 600)
    with pytest.raises(pool.WorkerDied):
        await pool.run(pool.RULES, os._exit, 1)
    with pytest.raises(Unclear) as question:
        await pool.run(pool.RULES, ask_which)
    assert (question.value.reason, question.value.readings) == ("Which?", {"A Horror": "roster"})
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        await pool.run(pool.RULES, divmod, 1, 0)
    assert await pool.run(pool.RULES, os.getpid) != first


async def test_a_job_that_is_handed_a_dead_worker_can_be_tried_again():
    pipe = asyncio.subprocess.PIPE
    worker = await asyncio.create_subprocess_exec(sys.executable, "-c", "", stdin=pipe, stdout=pipe)
    await worker.communicate()
    with pytest.raises(pool.WorkerDied):
        await pool._ask(worker, b"job")


@pytest.mark.slow
async def test_short_jobs_share_one_worker_and_a_spare_is_let_go(workers, monkeypatch):
    monkeypatch.setattr(pool, "_WORTH_WAITING", 600)
    kinds = (pool.RULES, pool.RULES, pool.PICTURE, pool.LONG)
    assert len(set(await asyncio.gather(*(pool.run(kind, os.getpid) for kind in kinds)))) == 1
    assert len(pool._pool.alive) == 1

    monkeypatch.setattr(pool, "_WORTH_WAITING", 0.01)
    monkeypatch.setattr(pool, "_SPARE_FOR", 0)
    endless = asyncio.create_task(pool.run(pool.LONG, time.sleep, 600))
    await asyncio.sleep(0)
    spare = await pool.run(pool.RULES, os.getpid)
    await asyncio.sleep(0.01)
    assert await pool.run(pool.RULES, os.getpid) == spare, "it stays while the other is busy"
    endless.cancel()
    await asyncio.wait([endless])

    await asyncio.gather(*(pool.run(pool.RULES, time.sleep, 0.1) for _ in range(2)))
    await eventually(lambda: len(pool._pool.alive) == 1 and not pool._pool._starting, "The spare worker stays")


@pytest.mark.slow
async def test_a_job_has_its_limit_while_it_waits_for_a_worker(workers, monkeypatch):
    await pool.run(pool.RULES, os.getpid)
    monkeypatch.setattr(pool, "_WORTH_WAITING", 600)
    busy = await pool._pool.take()
    with pytest.raises(pool.TooLong):
        await pool.run(pool.RULES._replace(seconds=0), os.getpid)
    assert busy.returncode is None


@pytest.mark.slow
async def test_closing_waits_for_no_unread_answer_and_starts_no_worker():
    async with asyncio.timeout(60), pool.processes():
        closing, worker = pool._pool, await pool._pool.take()
        worker.stdin.write(wire.pack(("en", bytes, (20_000_000,))))
        await eventually(lambda: worker.stdout._paused, "Its answer never fills the buffer")
        closing.stop(worker)
    with pytest.raises(pool.WorkerDied):
        await closing.take()
    assert not closing.alive and worker.returncode is not None


@pytest.mark.slow
async def test_a_worker_needs_no_database_library_for_a_prompt(workers):
    await pool.run(pool.RULES, callable, prompt_message.finishing_touches)
    assert not await pool.run(pool.RULES, eval, "'sqlalchemy' in __import__('sys').modules")


@pytest.mark.slow
async def test_a_large_game_plays_in_real_workers_as_it_does_on_the_engine(local, workers):
    played = large_games.armies(30, weapons=8)
    assert (await open_game(local, played)).large
    asking = call(local, 0)
    assert "Red 30" in [each.value for each in await labels_in_full(asking)]
    refused = await dispatch.run(asking, "declare", {"command": "Shooot"})
    assert "Did you mean Shoot" in refused.response.text and "You can /declare Move" in refused.response.text
    await do(local, 0, "declare", **SHOOT)
    await local.app.sender.idle()
    assert "If you pass" in local.screen.take()
    assert (await do(local, 1, "board")).files
    await do(local, 1, "pass")
    played.players[0].declare(**SHOOT)
    played.players[1].passes()
    assert (await local.game()).game.state == played.state
    assert len((await do(local, 0, "game export")).files) == 3


async def labels_in_full(asking):
    return await dispatch.COMMANDS["declare"].complete(asking, "unit", {"command": "Shoot"})


@pytest.mark.slow
async def test_a_worker_runs_nothing_from_the_working_folder(tmp_path, monkeypatch):
    folder, checkout = tmp_path / "folder", tmp_path / "checkout"
    folder.mkdir()
    checkout.mkdir()
    for name in ("bot", "engine", "json", "pickle", "sitecustomize"):
        (folder / f"{name}.py").write_text("open('ran', 'w').close()")
    (checkout / "only_here.py").write_text("")
    monkeypatch.setattr(sys, "path", [str(checkout), *filter(None, sys.path)])
    monkeypatch.chdir(folder)
    async with pool.processes():
        for name, file in (("bot", sys.modules["bot"].__file__), ("only_here", str(checkout / "only_here.py"))):
            assert await pool.run(pool.RULES, eval, f"__import__('{name}').__file__") == file
    assert not (folder / "ran").exists()
