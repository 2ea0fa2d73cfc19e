"""`apply` gives the next game or a refusal, and never changes the game that it was given."""

import pytest

from engine import Refusal, dump
from engine.common.actions import Concede
from engine.game import endings
from engine.game.applying import apply, timeout
from tests.support.tug_of_war import TUG_OF_WAR, choice, choose, started


def test_the_given_game_is_unchanged_and_the_same_action_gives_the_same_dice():
    game = choose(started(), "heave").game
    before = dump(game)
    after, applied = apply(TUG_OF_WAR, game, choice(1, "yes"))
    again, repeated = apply(TUG_OF_WAR, game, choice(1, "yes"))
    assert dump(game) == before
    assert after.state.braces == [2, 1] and len(applied.rolls) == 1
    assert (dump(again), repeated) == (dump(after), applied)


def test_only_the_awaited_seat_may_answer():
    with pytest.raises(Refusal, match="not your turn"):
        started().play(choice(1, "heave"))


def test_an_answer_to_an_earlier_prompt_is_refused():
    run = started()
    first = run.game.prompt.id
    choose(run, "steady", "no", "steady", "no")
    with pytest.raises(Refusal, match="prompt has closed"):
        run.play(choice(0, "heave", prompt=first))
    run.play(choice(0, "heave", prompt=run.game.prompt.id))
    assert run.game.waiting == [1]


def test_silence_takes_the_default_of_the_awaited_seat_alone():
    run = choose(started(), "heave")
    assert timeout(run.game, 0) is None
    run.play(timeout(run.game, 1))
    assert (run.game.state.lead, run.game.state.braces) == ([2, -2], [2, 2])


def test_a_win_closes_the_game_and_stores_its_cause_but_no_words():
    run = choose(started(), "heave", "no", "heave", "yes", "steady", "no")
    game = run.game
    assert (game.status, game.prompt, game.checkpoints) == ("over", None, {})
    assert (game.outcome.winners, game.outcome.cause, game.outcome.reason) == ([0], "over-the-line", "")
    assert endings.reason(TUG_OF_WAR, game.outcome) == "the rope is over the line"
    with pytest.raises(Refusal, match="game is over"):
        run.play(Concede(seat=0))
