"""Automatic answers are played in slices, and one that runs out of time loses nothing."""

from bot.services.workers import slices
from bot.store import queries
from engine.common.actions import Reply
from engine.common.answers import Declaration
from engine.common.patience import OutOfTime
from engine.game import lobby
from engine.orders import editing
from engine.orders.autoplay import Run
from engine.parts.standing_orders import Order, Queued
from tests.support import large_games
from tests.support.saved_games import SHOOT, do, open_game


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
