"""Play whole games on the engine, with the practice opponent in any seat."""

import random
from time import process_time

from engine import Reply
from tests.support.engine_game import EngineGame


def lobby(name, seed, people=2, encounter=None, **settings):
    table = EngineGame(name, [[]] * people, first=None, seed=str(seed), start=False, **settings)
    for seat in reversed(range(people)):
        table.enlist(seat, table.ruleset.rosters.starter(table.state, seat, None if seat else encounter).units)
    return table


def play_out(table, players, seed=0, times=None):
    """`players` has a function for each seat."""
    rng = random.Random(seed)
    table.begin()
    while table.game.status == "playing":
        seat = table.game.waiting[0]
        step = table.game.asking.facing(table.state, seat)
        start = process_time()
        answer = players[seat](table, step, seat, rng)
        if times is not None and players[seat] is bot and step.kind != "choice":
            times.append(1000 * (process_time() - start))
        table.play(Reply(seat=seat, answer=answer))
        assert table.game.played < 5000, "it never ends"
    return table


def bot(table, step, seat, rng):
    return table.ruleset.opponent.play(table.state, step, seat)
