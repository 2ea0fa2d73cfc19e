"""Time to draw a map: python -m tests.benchmarks.drawing"""

import time
from statistics import median

from tests.support.crowded_map import crowded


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
