from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.services.tournaments import pairing_process
from bot.services.workers import pool
from engine.tournament import registration, results, rounds, swiss
from engine.tournament.standings import Standing, standings
from engine.tournament.state import Result
from tests.support.pairings import finish_at_random, next_round, started


def swiss_rounds(players, seed, count):
    """The ranking before each round, with its pairings. Players come and go on the way."""
    rng, tournament = Random(seed), started(players, str(seed), rounds=min(count, players - 1))
    while tournament.to_pair:
        ranked = [row for row in standings(tournament) if row.rank]
        yield ranked, next_round(tournament)
        if rng.random() < 0.2:
            registration.leave(tournament, rng.choice(tournament.active), rng.choice(["dropped", "disqualified"]))
        if rng.random() < 0.2 and tournament.takes_late_entries:
            registration.enter(tournament, len(tournament.players))
        finish_at_random(tournament, rng)


def every_pairing(players):
    if len(players) < 2:
        yield [players] if players else []
    elif len(players) % 2:
        for bye in players:
            yield from ([*rest, [bye]] for rest in every_pairing([each for each in players if each != bye]))
    else:
        for other in players[1:]:
            rest = [each for each in players[1:] if each != other]
            yield from ([[players[0], other], *pairs] for pairs in every_pairing(rest))


def flaws(ranked, pairs):
    """Rematches, then how undeserved the bye is, then the gaps in score."""
    rows = {row.entrant: row for row in ranked}
    tables, byes = [pair for pair in pairs if len(pair) == 2], [rows[pair[0]] for pair in pairs if len(pair) == 1]
    return (
        sum(b in dict(rows[a].met) for a, b in tables),
        [(row.free_wins, -row.rank) for row in byes],
        sum((rows[a].points - rows[b].points) ** 2 for a, b in tables),
    )


@pytest.mark.parametrize("players", range(2, 65))
def test_every_size_of_field_is_paired_once_a_round(players):
    for ranked, pairs in swiss_rounds(players, players, 7):
        assert sorted(each for pair in pairs for each in pair) == sorted(row.entrant for row in ranked)
        assert sum(len(pair) == 1 for pair in pairs) == len(ranked) % 2


@settings(max_examples=40, deadline=None)
@given(st.integers(24, 64), st.integers(0, 10**6))
def test_a_roomy_field_has_no_rematch_and_the_bye_goes_to_the_lowest_without_one(players, seed):
    # Anyone who has met under half of the field can be paired afresh (Dirac's theorem).
    for ranked, pairs in swiss_rounds(players, seed, 7):
        due = [(0, -row.rank) for row in ranked if not row.free_wins][-1:] * (len(ranked) % 2)
        assert flaws(ranked, pairs)[:2] == (0, due)


@settings(max_examples=60, deadline=None)
@given(st.integers(2, 8), st.integers(0, 10**6))
def test_no_pairing_of_a_small_field_is_better(players, seed):
    for ranked, pairs in swiss_rounds(players, seed, 7):
        best = min(flaws(ranked, each) for each in every_pairing([row.entrant for row in ranked]))
        assert flaws(ranked, pairs) == best


def test_the_graph_widens_for_a_player_who_has_met_everyone_near():
    ranked = [Standing(entrant, 0, rank=entrant + 1) for entrant in range(60)]
    ranked[0].met = [(other, 0) for other in range(1, 59)]
    assert swiss.pair(ranked)[0] == [0, 59]


@pytest.mark.parametrize("players", [2, 3, 6, 9, 16])
def test_in_a_round_robin_everyone_meets_once(players):
    tournament, met = started(players, format="round-robin"), []
    while tournament.to_pair:
        met += [tuple(sorted(pair)) for pair in next_round(tournament) if len(pair) == 2]
        finish_at_random(tournament, Random(1))
    assert sorted(met) == list(combinations(range(players), 2))


@pytest.mark.parametrize("players", [2, 3, 5, 8, 13, 64])
def test_a_knockout_leaves_one_player_unbeaten(players):
    tournament, rng = started(players, format="elimination"), Random(players)
    while tournament.to_pair:
        next_round(tournament)
        finish_at_random(tournament, rng)
    assert [(row.losses, row.draws) for row in standings(tournament)] == [(0, 0)] + [(1, 0)] * (players - 1)


def test_a_cut_is_seeded_first_against_last():
    tournament = started(10, rounds=1, cut=8)
    next_round(tournament)
    finish_at_random(tournament, Random(1))
    rank = {row.entrant: row.rank for row in standings(tournament)}
    assert [[rank[each] for each in pair] for pair in next_round(tournament)] == [[1, 8], [4, 5], [2, 7], [3, 6]]


@pytest.mark.slow
async def test_a_large_field_is_paired_in_another_process(monkeypatch):
    tournament = started(pairing_process.LARGE + 1)
    next_round(tournament)
    finish_at_random(tournament, Random(1))
    expected = rounds.pair(tournament)
    monkeypatch.delattr(swiss, "pair")
    async with pool.processes():
        assert await pairing_process.pair(tournament) == expected


def test_a_win_by_forfeit_counts_as_a_bye_when_the_next_is_given():
    tournament = started(5, rounds=3)
    next_round(tournament, [[0, 1], [2, 3], [4]])
    first, second = tournament.unfinished
    results.settle(tournament, first, Result(winner=0, how="no-show"))
    results.settle(tournament, second, Result(winner=2, vp={2: 9}))
    registration.leave(tournament, 1, "dropped")
    registration.leave(tournament, 3, "dropped")
    assert rounds.pair(tournament)[-1] == [2]
