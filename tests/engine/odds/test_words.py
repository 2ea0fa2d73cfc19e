"""Percentages."""

import pytest

from engine.odds import chances, words


@pytest.mark.parametrize(
    ("chance", "shown"),
    [(0, "0%"), (1e-15, "<1%"), (0.005, "<1%"), (0.006, "1%"), (0.994, "99%"), (1 - 1e-15, ">99%"), (1, "100%")],
)
def test_only_what_is_certain_reads_as_all_or_nothing(chance, shown):
    assert words.percent(chance) == shown


def test_certainty_does_not_depend_on_how_a_sum_rounds():
    assert chances.chance_that([(0.1, True)] * 10) == 1
    assert chances.chance_that([(1.0, True), (0.0, False)]) < 1
    assert chances.chance_that([(1.0, False), (0.0, True)]) > 0
