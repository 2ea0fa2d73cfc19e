"""Table mode asks for VP at a turn's end, and ends the game when the scenario does."""

import pytest

from engine.common.answers import Declaration
from tests.support.engine_game import EngineGame


def at_the_table(scenario, **settings):
    return EngineGame("voidsiege", [[], []], mode="table", scenario=scenario, points=1, **settings)


def awaited(t):
    return t.players[t.game.waiting[0]]


def play_turn(t, red=None, blue=None):
    for _ in range(2):
        awaited(t).declare("Discard")
    for _ in range(0 if red is None else 2):
        awaited(t).choose(str((red, blue)[t.game.waiting[0]]))


def offered(t):
    return [each.value for each in t.game.asking.choices(t.state)]


def test_the_game_ends_after_the_last_turn_once_the_loser_confirms():
    t = at_the_table("War-zone")
    for red, blue in [(2, 1), (-3, "No VP"), ("+1 VP", 1)]:
        play_turn(t, red, blue)
    assert (t.state.vp, t.game.waiting, offered(t)) == ([0, 2], [0], ["end", "again"])
    t.players[0].choose("end")
    assert (t.game.outcome.winners, t.game.outcome.cause, t.game.outcome.scores) == ([1], "last-turn", {0: 0, 1: 2})


def test_a_wrong_last_score_is_entered_again():
    t = at_the_table("Raid and Repeat")
    play_turn(t, 1, 0)
    play_turn(t, 2, 1)
    t.players[1].choose("again")
    assert t.state.vp == [1, 0]
    awaited(t).choose("1")
    awaited(t).choose("1")
    assert (t.state.turn, t.state.vp, t.prompt) == (3, [2, 1], "action")


def test_going_past_an_exact_goal_loses():
    t = at_the_table("Motherlode")
    play_turn(t, 8, 0)
    t.players[0].choose("end")
    assert (t.game.outcome.winners, t.game.outcome.cause) == ([1], "overshot")


@pytest.mark.parametrize(("more_left", "winners"), [("Red", [0]), ("Blue", [1]), ("level", [])])
def test_the_players_break_a_tie_by_hit_points(more_left, winners):
    t = at_the_table("The Beacon")
    for _ in range(3):
        play_turn(t, 0, 0)
    awaited(t).choose(more_left)
    assert t.game.outcome.winners == winners


@pytest.mark.parametrize("scenario", ["none", "King of the Castle", "Citadel Clash"])
def test_nobody_is_asked_about_a_turn_in_which_nothing_can_score(scenario):
    t = at_the_table(scenario)
    play_turn(t)
    assert (t.state.turn, t.prompt) == (2, "action")


def test_a_declaration_plays_on_without_a_score_except_at_the_end():
    t = at_the_table("War-zone")
    play_turn(t)
    assert offered(t) == ["0", "-3", "-2", "-1", "1", "2", "3", "4", "5"]
    with t.refused("nothing to respond to"):
        awaited(t).answer(Declaration(command="Discard"), responding=True)
    with t.refused("not a number"):
        awaited(t).choose("lots")
    play_turn(t)
    play_turn(t)
    assert (t.state.turn, t.state.vp) == (3, [0, 0])
    with t.refused("A choice comes first"):
        awaited(t).declare("Discard")


def test_a_game_that_is_already_past_its_last_turn_goes_on():
    t = at_the_table("War-zone")
    t.state.turn = 4
    play_turn(t, 1, 0)
    assert (t.state.turn, t.prompt) == (5, "action")
