"""No game holds up another, and a move that waited never falls on a later prompt."""

import asyncio
from dataclasses import replace

import pytest

from bot.commands import dispatch
from bot.services.games import loaded_game, loading, playing
from bot.services.games.change import Change
from bot.services.workers import pool, slices, thinking
from bot.terminal.local_table import GUILD
from engine.common.actions import Reply
from engine.common.answers import Declaration, Pass
from tests.support import large_games
from tests.support.live_game import eventually
from tests.support.saved_games import SHOOT, call, do, open_game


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
    sent = call(local, 0)
    ruling = asyncio.create_task(dispatch.run(sent, *late))
    await eventually(lambda: sent.loaded, "the ruling never read its prompt")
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
