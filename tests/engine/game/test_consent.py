"""In a game with no referee, a request passes only when every player agrees."""

import pytest

from engine import Refusal
from engine.common.actions import Agree, Pause, Propose, Undo
from tests.support.tug_of_war import choose, started


def asking_to_pause():
    run = started()
    run.play(Propose(seat=0, wish=Pause()))
    assert run.game.proposal and not run.game.paused
    return run


@pytest.mark.parametrize(
    ("answer", "paused"),
    [(Agree(seat=1), True), (Propose(seat=1, wish=Pause()), True), (Agree(seat=1, yes=False), False)],
)
def test_the_other_player_settles_a_request(answer, paused):
    run = asking_to_pause()
    run.play(answer)
    assert (run.game.paused, run.game.proposal) == (paused, None)


@pytest.mark.parametrize("again", [Agree(seat=0), Propose(seat=0, wish=Pause())])
def test_nobody_carries_her_own_request(again):
    with pytest.raises(Refusal, match="You have already"):
        asking_to_pause().play(again)


def test_agreeing_to_an_earlier_request_does_not_carry_a_later_one():
    run = asking_to_pause()
    earlier = run.game.proposal.id
    run.play(Agree(seat=1, yes=False))
    run.play(Propose(seat=0, wish=Pause()))
    with pytest.raises(Refusal, match="no longer open"):
        run.play(Agree(seat=1, proposal=earlier))


def test_an_unanswered_move_is_taken_back_without_asking():
    run = choose(started(), "heave")
    run.play(Propose(seat=0, wish=Undo(seat=0)))
    assert (run.game.waiting, run.game.proposal) == ([0], None)


def test_the_undo_of_an_answered_move_needs_consent_and_lapses_when_play_goes_on():
    run = choose(started(), "heave", "no")
    run.play(Propose(seat=0, wish=Undo(seat=0)))
    assert run.game.proposal and run.game.state.lead == [2, -2]
    assert choose(run, "steady").game.proposal is None
