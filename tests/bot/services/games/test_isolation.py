"""No game holds up another: workers, slices of automatic answers, and what an ordinary move costs."""

import asyncio
import base64
import os
import time
import zlib
from dataclasses import replace

import pytest
from discord.http import HTTPClient

from bot.commands import dispatch
from bot.commands.framework import Call
from bot.discord_ui import rate_limits
from bot.messages import User
from bot.services.games import committing, loaded_game, loading, playing, prompt_message
from bot.services.games.change import Change
from bot.services.transaction import Place
from bot.services.workers import pool, slices, thinking, wire
from bot.store import queries
from bot.terminal.local_table import GUILD
from engine.common.actions import Reply
from engine.common.answers import Declaration, Pass
from engine.common.patience import OutOfTime
from engine.common.refusal import Refusal
from engine.game import lobby, snapshot
from engine.orders import editing
from engine.orders.autoplay import Run
from engine.parts.rosters import Unclear
from engine.parts.standing_orders import Order, Queued
from tests.support import large_games
from tests.support.live_game import eventually
from tests.support.scripted_games import Script

SHOOT = {"command": "Shoot", "unit": "Red 1", "target": "Blue 1"}


async def open_game(local, played, channel=1):
    loaded = await Script(played, 0, None).save(local.app, Place(GUILD, channel), range(1, 9))
    async with local.app.transaction(GUILD) as tx:
        loaded.game.orders = played.game.orders
        await committing.save(tx, loaded)
    await local.app.sender.idle()
    local.screen.take()
    return loaded


def call(local, seat, channel=1):
    return Call(local.app, User(id=seat + 1, name=f"Player {seat}"), GUILD, channel)


async def do(local, seat, name, channel=1, **options):
    result = await dispatch.run(call(local, seat, channel), name, options)
    assert result.ok, result.response.text
    return result.response


@pytest.fixture
async def workers():
    async with pool.processes():
        yield


@pytest.fixture
def slow_worker(monkeypatch):
    """Stands in for the pool. Each job waits at a gate, and every game counts as large but that in channel 2."""

    class Gate:
        reached, opened = asyncio.Event(), asyncio.Event()

    async def run(kind, job, *arguments):
        if job is slices.play_in_worker:
            Gate.reached.set()
            await Gate.opened.wait()
        return job(*arguments)

    monkeypatch.setattr(pool, "run", run)
    monkeypatch.setattr(pool, "in_use", lambda: True)
    monkeypatch.setattr(thinking, "_ON_THE_LOOP", 600)
    monkeypatch.setattr(loaded_game.LoadedGame, "large", property(lambda loaded: loaded.place.channel_id == 1))
    Gate.opened.set()
    return Gate


def ask_which():
    raise Unclear("Which?", {"A Horror": "roster"})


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


async def test_a_job_has_its_limit_while_it_waits_for_a_worker(workers, monkeypatch):
    await pool.run(pool.RULES, os.getpid)
    monkeypatch.setattr(pool, "_WORTH_WAITING", 600)
    busy = await pool._pool.take()
    with pytest.raises(pool.TooLong):
        await pool.run(pool.RULES._replace(seconds=0), os.getpid)
    assert busy.returncode is None


async def test_closing_waits_for_no_unread_answer_and_starts_no_worker():
    async with asyncio.timeout(60), pool.processes():
        closing, worker = pool._pool, await pool._pool.take()
        worker.stdin.write(wire.pack((bytes, (20_000_000,))))
        await eventually(lambda: worker.stdout._paused, "Its answer never fills the buffer")
        closing.stop(worker)
    with pytest.raises(pool.WorkerDied):
        await closing.take()
    assert not closing.alive and worker.returncode is not None


async def test_a_worker_needs_no_database_library_for_a_prompt(workers):
    await pool.run(pool.RULES, callable, prompt_message.finishing_touches)
    assert not await pool.run(pool.RULES, eval, "'sqlalchemy' in __import__('sys').modules")


async def test_discord_py_sweeps_its_rate_limits_once_a_minute(monkeypatch):
    http, now, sweeps = HTTPClient(asyncio.get_running_loop()), [0], []
    monkeypatch.setattr(rate_limits, "monotonic", lambda: now[0])
    monkeypatch.setattr(HTTPClient, "_try_clear_expired_ratelimits", lambda self: sweeps.append(now[0]))
    rate_limits.sweep_seldom(http)
    for now[0] in range(150):
        http.get_ratelimit(f"channel {now[0]}")
    assert sweeps == [60, 120]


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


async def test_autocomplete_does_not_wait_for_a_worker_that_is_late(local, slow_worker, monkeypatch):
    await open_game(local, large_games.armies(3))
    never = asyncio.Event()
    monkeypatch.setattr(pool, "run", lambda *arguments: never.wait())
    assert await dispatch.complete(call(local, 0), "declare", "command", {}) == []
    never.set()


async def test_another_game_moves_while_a_worker_thinks(local, slow_worker):
    for channel in (1, 2):
        await open_game(local, large_games.armies(3), channel)
    slow_worker.opened.clear()
    large = asyncio.create_task(do(local, 0, "declare", **SHOOT))
    await slow_worker.reached.wait()
    await do(local, 0, "declare", channel=2, **SHOOT)
    assert not large.done()
    slow_worker.opened.set()
    await large
    assert (await local.game()).game.prompt.kind == "response"


async def test_another_game_lapses_while_a_worker_thinks(local, slow_worker):
    games = [await open_game(local, large_games.armies(3), channel) for channel in (1, 2)]
    for channel in (1, 2):
        await do(local, 0, "declare", channel, **SHOOT)
    await local.app.sender.idle()
    slow_worker.opened.clear()
    local.now += 30 * 86400
    await local.app.timers.fire_due()

    async def prompts():
        async with local.app.database.read() as sql:
            return [(await loading.by_id(sql, each.id)).game.prompt.kind for each in games]

    async with playing.locks.of(2):
        assert await prompts() == ["response", "action"]
    slow_worker.opened.set()
    await local.app.timers.idle()
    assert await prompts() == ["action", "action"]


async def test_a_move_that_needs_a_worker_is_worked_out_once_and_in_no_transaction(local, slow_worker, monkeypatch):
    await open_game(local, large_games.armies(3))
    begun, declare = [], dispatch.COMMANDS["declare"]
    counted = replace(declare, handler=lambda *given: begun.append(1) or declare.handler(*given))
    monkeypatch.setitem(dispatch.COMMANDS, "declare", counted)
    await do(local, 0, "declare", **SHOOT)
    assert slow_worker.reached.is_set() and begun == [1]


async def test_a_transaction_cannot_wait_for_a_worker(local):
    with pytest.raises(AssertionError, match="no transaction may wait"):
        async with local.app.transaction(GUILD):
            await pool.run(pool.RULES, int)


async def test_a_player_cannot_overtake_her_own_move_while_a_worker_thinks(local, slow_worker):
    await open_game(local, large_games.armies(3))
    slow_worker.opened.clear()
    move = asyncio.create_task(do(local, 0, "declare", **SHOOT))
    await slow_worker.reached.wait()
    quicker = asyncio.create_task(do(local, 0, "me set", timezone="Asia/Tokyo"))
    for zone in ("Asia/Tokyo", "Europe/Paris", "UTC"):  # Somebody else is not held up.
        await do(local, 1, "me set", timezone=zone)
    assert not quicker.done()
    slow_worker.opened.set()
    await asyncio.gather(move, quicker)


async def test_a_typed_answer_that_waited_for_a_worker_does_not_answer_a_later_window(local, slow_worker):
    loaded = await open_game(local, large_games.armies(3))
    await do(local, 0, "declare", **SHOOT)
    slow_worker.opened.clear()
    slow_worker.reached.clear()
    late = asyncio.create_task(dispatch.run(call(local, 1), "pass", {}))
    await slow_worker.reached.wait()
    async with local.app.transaction(GUILD) as tx:
        loaded = await loading.by_id(tx.sql, loaded.id)
        await playing.play_lightly(
            tx,
            Change(loaded),
            Reply(seat=1, answer=Pass(), origin="timeout"),
            Reply(seat=1, answer=Declaration(command="Discard")),
            Reply(seat=0, answer=Declaration(command="Shoot", unit="Red 2", target="Blue 2")),
        )
    slow_worker.opened.set()
    assert "That prompt has closed" in (await late).response.text
    assert (await local.game()).game.prompt.kind == "response"


@pytest.mark.parametrize("late", [("ref", {"what": "close"}), ("undo", {})])
async def test_a_ruling_sent_during_a_slow_move_does_not_fall_on_the_next_prompt(local, slow_worker, late):
    loaded = await open_game(local, large_games.crowd(7, parts=30))
    for seat in loaded.game.waiting[1:]:
        await do(local, seat, "declare", command="Wait")
    slow_worker.opened.clear()
    slow_worker.reached.clear()
    move = asyncio.create_task(do(local, 0, "declare", command="Jaw", unit="Foe 1", target="Doll 1"))
    await slow_worker.reached.wait()
    ruling = asyncio.create_task(dispatch.run(call(local, 0), *late))
    await do(local, 1, "board")
    slow_worker.opened.set()
    await move
    assert "That prompt has closed" in (await ruling).response.text


async def test_one_phones_undo_counts_once(local):
    await local.do("ann: /game new ruleset:voidsiege opponent:same-phone mode:table")
    await local.do("ann: /game start first:ann")
    await local.do("ann: /declare command:Discard\nann: /declare command:Discard")
    undo = local.screen.press(1, "Undo")
    await local.do("ann: Undo")
    local.screen.choices[1] = [("Undo", undo)]
    assert "That prompt has closed" in await local.refused("ann: Undo")


async def test_players_who_answer_at_once_in_a_large_game_lose_no_move(local, slow_worker):
    played = large_games.crowd(7, parts=30)
    played.players[0].declare("Jaw", "Foe 1", "Doll 1")
    loaded = await open_game(local, played)
    assert loaded.game.waiting == [1, 2, 3, 4, 5, 6]
    await asyncio.gather(*(do(local, seat, "declare", command="Wait") for seat in loaded.game.waiting))
    assert (await local.game()).entries == loaded.entries + 6


def on_autopilot():
    played = large_games.party_against(1, dolls=2, orders=None)
    for seat in (1, 2):
        editing.orders_of(played.game, seat).standing = [Order(do="autopilot")]
    return played


async def test_a_long_run_of_answers_is_committed_in_slices_across_a_restart(local, monkeypatch):
    monkeypatch.setattr(slices, "ANSWERS", 5)
    monkeypatch.setattr("engine.orders.autoplay._MOST", 23)
    loaded, sizes, append = await open_game(local, on_autopilot()), [], queries.games.append_log
    monkeypatch.setattr(queries.games, "append_log", lambda sql, rows: sizes.append(len(rows)) or append(sql, rows))
    await do(local, 0, "orders", do="autopilot", unit="Nemesis 1")
    await local.app.sender.idle()
    shown = local.screen.take()
    assert sizes == [5] and "Automatic answers are being played" in shown and "[Declare]" not in shown

    shown = await local.do("!restart")
    assert sizes == [5, 5, 5, 5, 3] and shown.count("Declare for") == 1
    whole = Run(loaded.ruleset, loaded.game)
    editing.orders_of(whole.game, 0).standing = [Order(do="autopilot", unit="Nemesis 1")]
    whole.follow_orders(0)
    after = (await local.game()).game
    assert (after.state, after.answering) == (whole.game.state, 0)
    assert await local.app.timers.earliest() > local.now, "whoever is asked at the end has a running clock"


def out_of_time(*arguments):
    raise OutOfTime


def test_an_answer_that_takes_too_long_costs_no_move_and_stalls_nobody(monkeypatch):
    played = large_games.armies(3)
    lobby.note_occupant(played.game, 1, practice=True)
    monkeypatch.setattr(type(played.ruleset.opponent), "play", out_of_time)
    run = slices.play_in_worker(played.game, played.ruleset, [Reply(seat=0, answer=Declaration(**SHOOT))], 0)
    assert len(run.played) == 1 and run.game.answering
    run = slices.play_in_worker(run.game, played.ruleset, [], 0)
    assert run.played[0][0].action.answer.verb == "pass"


def test_a_queued_activation_that_runs_out_of_time_stays_queued(monkeypatch):
    played = large_games.armies(3)
    editing.orders_of(played.game, 0).queue = [Queued(declaration=Declaration(**SHOOT))]
    monkeypatch.setattr(Run, "play", out_of_time)
    run = slices.play_in_worker(played.game, played.ruleset, [], 0)
    assert len(run.game.orders[0].queue) == 1
    run = slices.play_in_worker(run.game, played.ruleset, [], 0)
    assert (run.game.answering, run.game.waiting, len(run.game.orders[0].queue)) == (0, [0], 1)


async def test_an_ordinary_move_makes_two_transactions_and_reads_no_snapshot(local, monkeypatch):
    await open_game(local, large_games.armies(3))
    await do(local, 0, "declare", **SHOOT)
    await local.app.sender.idle()
    writes, write = [], local.app.database.write
    monkeypatch.setattr(local.app.database, "write", lambda guild: writes.append(guild) or write(guild))
    monkeypatch.setattr(local.app.sender.spent, "_ring", lambda: None)
    monkeypatch.delattr(snapshot, "load")
    await do(local, 1, "pass")
    await local.app.sender.idle()
    assert len(writes) == 2
    await local.app.sender.spent.remove_all()
    async with local.app.database.read() as sql:
        assert await queries.outbox.lanes(sql, local.app.shards) == []


async def test_checkpoints_are_kept_out_of_the_snapshot_and_still_undo(local):
    loaded = await open_game(local, large_games.armies(3))
    await do(local, 0, "declare", **SHOOT)
    await local.do("!restart")
    assert (await local.game()).game.checkpoints[0].position == ""
    await do(local, 0, "undo")
    assert (await local.game()).game.state == loaded.game.state
    await do(local, 0, "declare", **SHOOT)
    await do(local, 0, "game concede")
    async with local.app.database.read() as sql:
        assert await queries.games.checkpoints_of(sql, loaded.id) == {}


async def test_a_checkpoint_keeps_no_copy_of_anyones_orders(local):
    loaded = await open_game(local, large_games.armies(3))
    await do(local, 1, "orders", do="queue", command="Discard", say="A private plan")
    assert "A private plan" in snapshot.dump((await local.game()).game)
    await do(local, 0, "declare", **SHOOT)
    async with local.app.database.read() as sql:
        kept = await queries.games.checkpoints_of(sql, loaded.id)
    assert b"A private plan" not in zlib.decompress(base64.b64decode(kept[0]))
