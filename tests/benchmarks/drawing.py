"""Processor time to draw a map: python -m tests.benchmarks.drawing"""

import time
from functools import partial
from statistics import median

from rules.voidsiege.model.battle import Declared
from rules.voidsiege.views import map_picture
from tests.support.crowded_map import crowded


def main():
    for each in (6, 20):
        battle = crowded(each).state
        unit = battle.standing(0)[0]
        unit.restrictions = []
        run = Declared(seat=0, command="Run", unit=unit.name, to=(9, 36))
        pictures = {
            "map": partial(map_picture.draw, battle),
            "preview": partial(map_picture.of_command, battle, run),
            "one unit": partial(map_picture.of_unit, battle, unit),
        }
        for name, draw in pictures.items():
            times = []
            for _ in range(30):
                start = time.process_time()
                draw()
                times.append(1000 * (time.process_time() - start))
            print(f"{2 * each} units, {name}: first {times[0]:.0f} ms, median {median(times):.0f} ms")


if __name__ == "__main__":
    main()
