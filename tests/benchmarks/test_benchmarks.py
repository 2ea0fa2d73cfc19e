"""The benchmarks still run. No test judges a time."""

import pytest

from tests.benchmarks import saving, waiting
from tests.support.scripted_games import skirmish


@pytest.mark.parametrize(
    ("game", "mode"),
    [
        ("voidsiege", "best response + queue"),
        ("nechronica", "recommended"),
        pytest.param("nechronica", "best response + queue", marks=pytest.mark.slow),
    ],
)
def test_orders_and_queues_save_stops(game, mode):
    result = waiting.play(game, 1, mode)
    assert result["stops"] < result["naive"]


@pytest.mark.parametrize("posting", [False, True])
async def test_the_saving_benchmark_plays_its_script(posting):
    script = skirmish(12)
    assert {name for _, name, _ in script.moves} == {"declare", "pass", "respond"}
    assert await saving.sample(script, 12, posting, actions=12) > 0
