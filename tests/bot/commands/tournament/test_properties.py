"""Whatever an organiser does, in whatever order, everyone is paired once and the standings add up."""

import random
from collections import Counter

import pytest

from bot.services.transaction import Place
from engine.tournament.standings import standings
from tests.support.tournament import Cup, read

FORMATS = ["rounds:3 cut:4", "rounds:4", "format:elimination", "format:round-robin cut:2"]


def any_step(event, rng, serial):
    one, other = (event.names[entrant] for entrant in rng.sample(list(event.state.players), 2))
    playing = [event.names[match.players[0]] for match in event.state.unfinished] or [one]
    ending = rng.choice(["win", "loss", "win", "loss", "draw", "both-lose", "no-show"])
    earlier = rng.randint(1, len(event.state.rounds))
    return rng.choice(
        [
            *[f"/tournament report name:{rng.choice(playing)} result:{ending} vp:{rng.randrange(5)}-2"] * 9,
            *[f"/tournament report name:{one} result:{ending} round:{earlier}"] * 3,
            f"/tournament pair player:{one} other:{other}",
            f"/tournament pair player:{one} other:{other}",
            "/tournament pair",
            "/tournament next",
            "/tournament next",
            f"/tournament extend by:1d table:{rng.randint(1, 3)}",
            f"/tournament add name:g{serial}",
            f"/tournament add player:s{serial} replaces:{one}",
            f"/tournament {rng.choice(['drop', 'disqualify reason:x'])} name:{one}",
            f"/tournament settings setting:advance value:{rng.choice(['auto', 'manual'])}",
            f"/tournament settings setting:{rng.choice(['rounds', 'cut'])} value:{rng.randint(2, 4)}",
        ]
    )


def check(event, opened, before):
    state = event.state
    for paired in state.rounds:
        assert set(Counter(entrant for match in paired.matches for entrant in match.players).values()) <= {1}
        assert len({match.table for match in paired.matches}) == len(paired.matches)
    assert all(match.result for paired in state.rounds[:-1] for match in paired.matches)
    assert all(opened[match.id].thread_id for match in state.unfinished)
    assert state.status == "over" or state.unfinished or state.held
    last = state.rounds[-1]
    seated = {entrant for match in last.matches for entrant in match.players}
    if last.knockout:
        assert seated <= set(state.seeds)
    elif len(state.rounds) > len(before.rounds):
        assert seated == set(state.active)
    elif len(state.rounds) == len(before.rounds):
        assert seated >= {e for match in before.rounds[-1].matches for e in match.players if e in state.active}

    rows = standings(state)
    assert [row.rank for row in rows if row.rank] == list(range(1, len(state.active) + 1))
    counted = [m for m in state.matches() if m.result and (not state.is_knockout(m) or not state.league)]
    for row in rows:
        results = [match.result for match in counted if row.entrant in match.players]
        assert row.points == sum(3 if each.winner == row.entrant else each.drawn for each in results)
        assert row.wins + row.draws + row.losses == len(results)
    if not state.seeds:
        points = [row.points for row in rows if row.rank]
        assert points == sorted(points, reverse=True)


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 40))])
async def test_any_sequence_of_steps(local, seed, monkeypatch):
    rng, lots = random.Random(seed), random.Random(seed)
    monkeypatch.setattr("secrets.token_hex", lambda size: lots.randbytes(size).hex())
    await Cup(local).open(f"mode:elsewhere {FORMATS[seed % 4]}", " ".join("abcdefghi"[: rng.randint(6, 9)]))
    await local.do("org: /tournament start")
    accepted = 0
    event, _ = await read(local.app, Place(1, 1))
    for serial in range(60):
        before, step = event.state, any_step(event, rng, serial)
        ok, shown = await local.enter(f"org: {step}"), local.screen.take()
        if "play has begun" in shown:
            await local.do(f"org: {rng.choice(['Pair again', 'Keep the pairings'])}")
        event, opened = await read(local.app, Place(1, 1))
        assert ok or event.state == before, step
        accepted += ok
        check(event, opened, before)
    assert accepted >= 10
