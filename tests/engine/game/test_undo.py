"""An undo rewinds the position, but neither the dice nor the prompt numbers."""

import pytest

from engine import Refusal
from engine.common.actions import Undo
from engine.game import undo
from engine.game.applying import timeout
from tests.support.tug_of_war import choose, started


def test_the_position_goes_back_while_dice_and_prompt_numbers_go_on():
    run = started()
    run.scripted_dice = None
    before = choose(run, "heave", "yes").game
    assert undo.obstacle(before, 0) == "rolled"
    run.play(Undo(seat=0))
    assert (run.game.state, run.game.waiting) == (started().game.state, [0])
    assert run.game.dice.drawn == before.dice.drawn > 0
    assert run.game.prompt.id > before.prompt.id
    assert run.game.checkpoints == {}, "the later move of seat 1 went with it"


def test_only_the_first_undo_of_a_move_is_free():
    run = choose(started(), "heave")
    assert undo.obstacle(run.game, 0) is None
    run.play(Undo(seat=0))
    assert undo.obstacle(choose(run, "steady").game, 0) == "retried"


def test_a_timeout_is_no_move_to_take_back():
    run = choose(started(), "heave")
    run.play(timeout(run.game, 1))
    with pytest.raises(Refusal, match="no move that can be taken back"):
        run.play(Undo(seat=1))
