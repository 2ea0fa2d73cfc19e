import pytest

from engine.common.answers import Declaration
from engine.common.refusal import Refusal
from rules.voidsiege.declaring import pad
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.model.battle import Objective
from tests.support.voidsiege_forces import ASH, TIDE, ash, skirmish, tide


def declaring(red=0, blue=12):
    """Ash, with a Move of 5, stands at 10,24 unless told otherwise."""
    return Declaring(skirmish([ash(red)], [tide(blue)])[0].state, 0)


def move(to, command="Move", **more):
    return Declaration(command=command, unit=ASH, to=to, **more)


@pytest.mark.parametrize(
    ("typed", "end"),
    [
        ("north 4", (10, 20)),
        ('4" South', (10, 28)),
        ("w2.5", (7.5, 24)),
        ("E 4", (14, 24)),
        ("NE 5", (13.536, 20.464)),
        ("south-west, 2 inches", (8.586, 25.414)),
        ("east", (15, 24)),
        ("+3,-2", (13, 22)),
        ("(0, −2)", (10, 22)),
        ("-3 1", (7, 25)),
        ("12,22", (12, 22)),
        ("E4", (14.924, 23.131)),
    ],
)
def test_a_destination_may_be_a_bearing_or_an_offset(typed, end):
    assert declaring().validate(move(typed)).to == pytest.approx(end, abs=0.001)


@pytest.mark.parametrize("typed", ["north -4", "north-4", "2 north 3", "nne 3", "+3"])
def test_a_muddled_bearing_is_refused(typed):
    with pytest.raises(Refusal, match="is not a place"):
        declaring().validate(move(typed))


def test_a_name_wins_over_a_compass_point():
    table = declaring()
    table.battle.objectives = [Objective(name="North", at=(10, 40))]
    assert table.validate(move("North")).to == (10, 29)


@pytest.mark.parametrize(
    ("red", "typed", "nearest"), [(0, "north 9", "10,19"), (0, "16,32", "13,28"), (-8, "west 4", "0,24")]
)
def test_too_far_names_the_nearest_legal_place(red, typed, nearest):
    with pytest.raises(Refusal, match=f"The nearest legal place is {nearest}") as refused:
        declaring(red).validate(move(typed))
    assert refused.value.nearest == nearest


def test_the_nearest_place_for_an_advance_still_has_its_shot():
    table = declaring(blue=17)
    with pytest.raises(Refusal) as refused:
        table.validate(move("west 20", "Advance", target=TIDE))
    assert table.validate(move(refused.value.nearest, "Advance", target=TIDE)).target == TIDE


def test_arrows_slide_along_the_rim_and_never_leave_it():
    nudges = pad.nudges(declaring(), move("15,24"), 1)
    assert (1, 0) not in nudges
    assert (nudges[-1, 0], nudges[-1, -1], nudges[0, 1]) == ("14,24", "14,23", "14.9,24.9")


def test_no_arrow_loses_the_shot():
    nudges = pad.nudges(declaring(blue=18), move("stay", "Advance", target=TIDE), 1)
    assert set(nudges) == {(1, -1), (1, 0), (1, 1)}
