import math

import pytest

from rules.voidsiege.model import terrain
from rules.voidsiege.model.terrain import Piece

WEST, EAST = (15, 24), (27, 24)


def walls(*shapes):
    return [
        Piece(name=f"Wall {number}", blocks_sight=True, **{"box" if len(shape) == 4 else "circle": shape})
        for number, shape in enumerate(shapes)
    ]


SHUT = {
    "side by side": (walls((20, 10, 22, 24), (20, 24, 22, 38)), WEST, EAST),
    "corner to corner, straight": (walls((20, 10, 22, 24), (22, 24, 24, 38)), WEST, EAST),
    "corner to corner, diagonal": (walls((20, 10, 22, 24), (22, 24, 24, 38)), (18, 28), (26, 20)),
    "overlapping": (walls((20, 10, 22, 24), (21, 23, 23, 38)), WEST, EAST),
    "at the top edge": (walls((20, 0, 22, 10)), (15, 0), (27, 0)),
    "at the right edge": (walls((40, 20, 48, 22)), (48, 15), (48, 27)),
    "a circle at the edge": (walls((20, 3, 3)), (15, 0), (27, 0)),
    "a circle on a box": (walls((21, 21, 3), (20, 24, 22, 38)), WEST, EAST),
    "two circles": (walls((17, 16, 5), (23, 24, 5)), (12, 26), (28, 14)),
}
OPEN = {
    "along one wall": (walls((20, 10, 22, 24)), (20, 5), (30, 5)),
    "past one corner": (walls((20, 10, 22, 24)), (18, 28), (26, 20)),
    "through a narrow gap": (walls((20, 10, 22, 23.95), (20, 24.05, 22, 38)), WEST, EAST),
    "along a clear edge": (walls((20, 0.1, 22, 10)), (15, 0), (27, 0)),
}


@pytest.mark.parametrize("layout", SHUT)
def test_neither_sight_nor_a_run_passes_along_a_seam(layout):
    pieces, one, other = SHUT[layout]
    for start, goal in ((one, other), (other, one)):
        assert terrain.in_the_way(pieces, start, goal) in pieces
        end, piece = terrain.end_of_run(pieces, start, goal)
        assert piece in pieces and not terrain.cover_at(pieces, end)
        assert 1 < math.dist(start, end) < math.dist(start, goal) - 1


@pytest.mark.parametrize("layout", OPEN)
def test_any_room_at_all_lets_both_through(layout):
    pieces, start, goal = OPEN[layout]
    assert terrain.in_the_way(pieces, start, goal) is None
    assert terrain.end_of_run(pieces, start, goal) == (goal, None)


def test_sight_runs_along_the_face_of_a_lone_wall():
    assert terrain.in_the_way(walls((20, 10, 22, 24)), WEST, EAST) is None


def test_a_unit_on_a_seam_has_cover():
    assert terrain.cover_at(SHUT["side by side"][0], (21, 24)) == 1


def test_a_run_to_the_outline_of_cover_does_not_gain_it():
    pieces = walls((20, 10, 22, 38))
    end, _ = terrain.end_of_run(pieces, WEST, (20, 24))
    assert end == pytest.approx((20, 24), abs=0.02) and not terrain.cover_at(pieces, end)
