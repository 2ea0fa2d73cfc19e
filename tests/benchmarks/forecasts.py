"""How long forecasts take in starter games: python -m tests.benchmarks.forecasts [GAMES]"""

import random
import sys
from collections import defaultdict
from statistics import median
from time import perf_counter

from engine import Reply
from rules.nechronica.forecast import advice
from rules.voidsiege.forecast import responses
from rules.voidsiege.forecast.exchange import forecast
from tests.benchmarks import waiting
from tests.support.engine_game import EngineGame


def timed(times, work, *args):
    start = perf_counter()
    work(*args)
    times.append((perf_counter() - start) * 1000)


def measure(name, seed, times):
    rng, people = random.Random(seed), waiting.PEOPLE[name]
    table = EngineGame(name, [[]] * people, first=None, seed=str(seed), start=False)
    for seat in reversed(range(people)):
        table.enlist(seat, "starter")
    table.begin()
    while table.game.status == "playing":
        state, seat = table.state, table.game.waiting[0]
        step = table.game.asking.facing(state, seat)
        answer = waiting.unplanned_answer(name, table.game, step, seat, rng)
        if step.kind == "response":
            declared = state.exchange.declared
            for each in responses.weigh_window(state).responses:
                timed(times["one forecast"], forecast, state, [*declared, each.planned], 1)
            timed(times["a whole window"], responses.weigh, state, declared, 1)
        elif name == "nechronica" and step.kind == "action" and answer.target and not answer.to:
            declaring = step.declaring(state, seat)
            timed(times["one forecast"], advice.forecast_of, declaring, declaring.plan(answer).use)
        elif step.kind in ("check", "damage"):
            timed(times["a whole window"], step.outlook, state, table.game.waiting)
        table.play(Reply(seat=seat, answer=answer))


def main(games=10):
    for name in waiting.PEOPLE:
        times = defaultdict(list)
        for seed in range(int(games)):
            measure(name, seed, times)
        for what, taken in times.items():
            print(f"{name}, {what}: median {median(taken):.1f} ms, worst {max(taken):.0f} ms, of {len(taken)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
