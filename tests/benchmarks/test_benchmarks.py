"""The benchmarks still run. No test judges a time."""

import pytest

from tests.benchmarks import saving, waiting
from tests.support.scripted_games import skirmish


@pytest.mark.parametrize("game", ["voidsiege", pytest.param("nechronica", marks=pytest.mark.slow)])
def test_the_dial_and_plans_shorten_a_game_by_post(game):
    planned = waiting.play(game, 1, "matters+plans")
    assert planned.days < waiting.play(game, 1, "always").days
    assert planned.run.taken > planned.run.forgone


@pytest.mark.parametrize("posting", [False, True])
async def test_the_saving_benchmark_plays_its_script(posting):
    script = skirmish(12)
    assert {name for _, name, _ in script.moves} == {"declare", "pass", "respond"}
    assert await saving.sample(script, 12, posting, actions=12) > 0
