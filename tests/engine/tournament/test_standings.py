import csv
import io
from fractions import Fraction

import pytest

from bot.services.tournaments.csv_export import sheets
from engine.tournament import registration
from engine.tournament.standings import standings
from tests.support.pairings import play_round, started


def three_level(**terms):
    """0, 1 and 2 beat each other in a ring, and each beats 3."""
    tournament = started(4, rounds=3, **terms)
    play_round(tournament, (0, 1, 2, 1), (2, 3, 9, 0))
    play_round(tournament, (1, 2, 5, 0), (0, 3, 1, 0))
    play_round(tournament, (2, 0, 1, 0), (1, 3, 1, 0))
    return tournament


def order(tournament):
    return [row.entrant for row in standings(tournament)]


def test_each_value_is_worked_out():
    found = [(row.entrant, row.points, row.sos, row.vp) for row in standings(three_level())]
    assert found == [(2, 6, Fraction(4, 3), 10), (1, 6, Fraction(4, 3), 7), (0, 6, Fraction(4, 3), 3), (3, 0, 2, 0)]


@pytest.mark.parametrize(("tie_breaks", "expected"), [("vp, sos", [0, 2, 3, 1]), ("sos, vp", [0, 1, 2, 3])])
def test_the_order_of_tie_breaks_is_a_setting(tie_breaks, expected):
    tournament = started(6, rounds=2, tie_breaks=tie_breaks)
    play_round(tournament, (0, 1, 1, 0), (2, 5, 9, 0), (4, 3, 1, 0))
    play_round(tournament, (0, 4, 1, 0), (1, 2, 1, 0), (3, 5, 5, 0))
    assert [each for each in order(tournament) if each < 4] == expected


def test_head_to_head_counts_only_games_between_those_who_are_level():
    tournament = started(4, rounds=2, tie_breaks="head-to-head")
    play_round(tournament, (0, 1, 1, 0), (2, 3, 9, 0))
    play_round(tournament, (2, 0, 1, 0), (1, 3, 9, 0))
    assert [(row.entrant, row.head_to_head) for row in standings(tournament)] == [(2, 0), (0, 3), (1, 0), (3, 0)]


@pytest.mark.parametrize("how", ["conceded", "on time", "forfeit", "no-show"])
def test_a_game_cut_short_does_not_cost_the_winner_her_tie_break(how):
    tournament = started(6, rounds=2, tie_breaks="vp")
    play_round(tournament, (0, 1, 1, 0), (2, 3, 8, 0), (4, 5, 3, 0))
    tournament.rounds[0].matches[0].result.how = how
    assert [(row.entrant, row.vp) for row in standings(tournament)[:3]] == [(2, 8), (0, 6), (4, 3)]
    play_round(tournament, (0, 2, 9, 0), (4, 1, 2, 0), (3, 5, 1, 0))
    assert standings(tournament)[0].vp == 9 + 9
    earlier = type(tournament).model_validate(tournament.model_dump() | {"format": 2})
    assert standings(earlier)[0].vp == 1 + 9


def test_the_stored_seed_settles_what_is_left():
    assert order(started(20, "a")) == order(started(20, "a")) != order(started(20, "b"))


def test_points_are_settings():
    tournament = started(5, win=5, draw=2, loss=1)
    play_round(tournament, (0, 1, 1, 0), (2, 3, 4, 4), (4,))
    assert {row.entrant: row.points for row in standings(tournament)} == {0: 5, 1: 1, 2: 2, 3: 2, 4: 5}


def test_a_dropped_player_has_no_rank_but_still_counts_for_opponents():
    tournament = three_level(cut=2)
    before = {row.entrant: (row.points, row.sos, row.vp) for row in standings(tournament)}
    registration.leave(tournament, 2, "dropped")
    after = standings(tournament)
    assert [(row.entrant, row.rank) for row in after] == [(1, 1), (0, 2), (3, 3), (2, None)]
    assert {row.entrant: (row.points, row.sos, row.vp) for row in after} == before


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1+1"])
def test_a_name_like_a_formula_stays_text(name):
    files = sheets(three_level(), {0: 'Zoë, "the Wall"', 1: "a;=2", 2: name, 3: "蘭"})
    assert all(content.startswith(b"\xef\xbb\xbf") for content in files.values())
    ranking, games = (
        list(csv.DictReader(io.StringIO(files[each].decode("utf-8-sig")))) for each in ("standings.csv", "games.csv")
    )
    assert [row["player"] for row in ranking] == [f"'{name}", "a;'=2", 'Zoë, "the Wall"', "蘭"]
    assert [games[1][key] for key in ("player", "opponent", "result", "vp")] == [f"'{name}", "蘭", "win", "9"]
