"""Whatever an organiser does, in whatever order, everyone is paired once and the standings add up."""

import random
from collections import Counter
from itertools import combinations

import pytest

from bot.services.ladder import rating
from bot.services.transaction import Place
from bot.store import queries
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


async def check_ladder(local, event):
    """Each game that two members played is rated once, for its winner, and the ratings are what these results give."""
    async with local.app.database.read() as sql:
        results, ratings = await queries.ladder.results_of(sql, 1), await queries.ladder.ratings_of(sql, 1)
        rated = {
            each.id: await queries.ladder.result_of_match(sql, event.id, each.id) for each in event.state.matches()
        }
    for match in event.state.matches():
        result, row = match.result, rated[match.id]
        if not (result and result.how in ("reported", "judge") and (result.drawn or result.winner is not None)):
            assert row is None
        elif row:
            assert result.winner == (None if row.winner is None else match.players[row.winner])
        else:  # A guest played it, though a member may have taken the entry over since.
            assert event.state.guests
    assert sorted(filter(None, rated.values())) == results
    afresh = {}
    assert rating.replay(results, afresh) == {} and afresh == ratings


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
    await check_ladder(local, event)
    assert accepted >= 10


def any_league_step(event, rng, serial):
    one, other = (event.names[entrant] for entrant in rng.choice(event.state.rounds[0].matches).players)
    one, other = rng.sample([one, other], 2)
    ending = rng.choice(["win", "loss", "draw"])
    return rng.choice(
        [
            *[[f"{one}: /tournament play against:{other}", f"{other}: /tournament play against:{one}"]] * 4,
            *[[f"{one}: /tournament report result:{ending} against:{other}"]] * 2,
            *[[f"org: /tournament report name:{one} against:{other} result:{ending} vp:{serial}-2"]] * 5,
            *[[f"org: {any_step(event, rng, serial)}"]] * 4,
            [f"{one}: /tournament play against:{other}"],
            [f"org: /tournament add player:s{serial} replaces:{one}"],
            [f"!wait {rng.randint(1, 9)}d"],
        ]
    )


def check_league(event, opened, entered):
    state, games = event.state, event.state.rounds[0].matches
    assert Counter(frozenset(match.players) for match in games) == Counter(map(frozenset, combinations(entered, 2)))
    assert all(opened[match.id].thread_id for match in state.at_tables)
    assert not any(opened[match.id].thread_id for match in games if match.unready)
    assert all(set(match.players) <= set(state.active) for match in state.unfinished)
    assert state.status == "over" or state.unfinished or state.held
    assert not state.seeds or all(match.result for match in games)
    for row in standings(state):
        results = [m.result for m in games if row.entrant in m.players and m.result and m.result.how != "unplayed"]
        assert row.points == sum(3 if each.winner == row.entrant else each.drawn for each in results)
        assert row.wins + row.draws + row.losses == len(results)


@pytest.mark.parametrize("seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 8))])
async def test_any_sequence_of_steps_in_a_league(local, seed, monkeypatch):
    rng, lots = random.Random(seed), random.Random(seed)
    monkeypatch.setattr("secrets.token_hex", lambda size: lots.randbytes(size).hex())
    options = ["", "cut:2", "settings:unplayed=nothing", "cut:4 settings:unplayed=nothing"][seed % 4]
    await Cup(local).open(f"mode:elsewhere format:league {options}", " ".join("abcdef"[: rng.randint(4, 6)]))
    await local.do("org: /tournament start")
    event, _ = await read(local.app, Place(1, 1))
    entered, accepted = event.state.active, 0
    for serial in range(40):
        for step in any_league_step(event, rng, serial):
            before, ok = event.state, await local.enter(step)
            event, opened = await read(local.app, Place(1, 1))
            assert ok or event.state == before, step
            accepted += ok
            check_league(event, opened, entered)
    await check_ladder(local, event)
    assert accepted >= 10
