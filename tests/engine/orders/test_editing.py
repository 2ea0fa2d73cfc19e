"""Giving standing orders, in a game that supplies nothing for them."""

import pytest

from engine import Declaration, Refusal
from engine.common.actions import Substitute, Undo
from engine.orders import editing, plans
from engine.parts.standing_orders import Order, Queued
from tests.support.tug_of_war import TUG_OF_WAR, choose, started


def lasting(game, seat):
    return [order.lasts for order in editing.orders_of(game, seat).standing]


def test_an_order_that_differs_only_in_how_long_it_lasts_replaces_the_old():
    game = started().game
    editing.give(TUG_OF_WAR, game, 1, Order(do="pass"))
    editing.give(TUG_OF_WAR, game, 1, Order(do="pass", lasts="activation"))
    assert (lasting(game, 0), lasting(game, 1)) == ([], ["activation"])


def test_what_the_game_cannot_follow_is_refused_and_not_kept():
    game = started().game
    with pytest.raises(Refusal, match="lasts until your next activation"):
        editing.give(TUG_OF_WAR, game, 1, Order(do="pass", lasts="turn"))
    with pytest.raises(Refusal, match="cannot look ahead"):
        plans.enqueue(TUG_OF_WAR, game, 1, Queued(declaration=Declaration(command="heave")))
    assert not editing.orders_of(game, 1).in_force


def test_an_order_outlives_an_undo_but_does_not_bind_a_substitute():
    run = choose(started(), "heave")
    editing.give(TUG_OF_WAR, run.game, 1, Order(do="pass"))
    run.play(Undo(seat=0))
    assert lasting(run.game, 1) == ["game"]
    run.play(Substitute(seat=1))
    assert lasting(run.game, 1) == []


def test_an_order_to_pass_makes_no_choice_for_its_player():
    run = started()
    editing.give(TUG_OF_WAR, run.game, 0, Order(do="pass"))
    played = len(run.played)
    run.follow_orders(now=0)
    assert (len(run.played), run.game.waiting, run.game.answering) == (played, [0], 0)
