from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.engine_game import EngineGame
from tests.support.random_play import play_randomly


@pytest.mark.parametrize("examples", [3, pytest.param(12, marks=pytest.mark.slow)])
def test_random_games_keep_the_invariants(examples):
    @settings(derandomize=True, max_examples=examples, deadline=None)
    @given(seed=st.integers(), points=st.integers(1, 8))
    def check(seed, points):
        table = EngineGame("voidsiege", ["starter", "starter"], first=None, seed=str(seed) + "s", points=points)
        play_randomly(table, Random(seed), actions=120, scrutiny=0.3)

        kinds = [event.event for event in table.events]
        originals = sum(event.event == "command-declared" and not event.response for event in table.events)
        still_open = table.prompt == "response"
        assert kinds.count("exchange-began") == originals - still_open  # Every window closes once.
        assert min(table.state.points) >= 0
        assert all(0 <= unit.models <= unit.profile.models for unit in table.state.units.values())

    check()
