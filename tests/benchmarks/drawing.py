"""Time to draw a map of 40 units: python -m tests.benchmarks.drawing"""

import random
import time
from statistics import median

from tests.support.engine_game import EngineGame
from tests.support.voidsiege_forces import ash


def crowded():
    rng = random.Random(1)
    sides = [
        [
            ash(0, name=f"Unit {side}{n}", at=(rng.uniform(0, 48), rng.uniform(0, 48)), restrictions=["Run"])
            for n in range(20)
        ]
        for side in "RB"
    ]
    return EngineGame("voidsiege", sides, scenario=5)


def main():
    table, times = crowded(), []
    for _ in range(30):
        start = time.perf_counter()
        table.ruleset.views.picture(table.state)
        times.append(1000 * (time.perf_counter() - start))
    print(f"median {median(times):.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    main()
