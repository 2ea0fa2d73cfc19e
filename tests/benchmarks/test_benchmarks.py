"""The benchmarks still run. No test judges a time."""

import pytest

from tests.benchmarks import waiting


@pytest.mark.parametrize("game", ["voidsiege", "nechronica"])
def test_orders_and_queues_save_stops(game):
    result = waiting.play(game, 1, "recommended + queue")
    assert 0 < result["stops"] < result["naive"]
