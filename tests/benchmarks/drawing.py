"""Time to draw a map: python -m tests.benchmarks.drawing"""

import random
import time
from statistics import median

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


def main():
    for each in (6, 20):
        table, times = crowded(each), []
        for _ in range(30):
            start = time.perf_counter()
            table.ruleset.views.picture(table.state)
            times.append(1000 * (time.perf_counter() - start))
        print(f"{2 * each} units: first {times[0]:.0f} ms, median {median(times):.0f} ms")


if __name__ == "__main__":
    main()
