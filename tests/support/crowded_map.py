"""A VoidSiege table with many units scattered over it."""

import random

from tests.support.engine_game import EngineGame
from tests.support.voidsiege_forces import ash


def crowded(each=20):
    rng = random.Random(1)
    sides = [
        [
            ash(0, name=f"Unit {side}{n}", at=(rng.uniform(0, 48), rng.uniform(0, 48)), restrictions=["Run"])
            for n in range(each)
        ]
        for side in "RB"
    ]
    return EngineGame("voidsiege", sides, scenario=5)
