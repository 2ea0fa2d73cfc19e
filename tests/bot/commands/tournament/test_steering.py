"""What an organiser can do once a tournament has started."""

import csv
import io

import pytest

from bot.services.games import seat_deadlines
from bot.services.tournaments import running
from bot.services.transaction import Place
from engine.common.durations import DAY
from engine.tournament.state import Tournament
from tests.support.tournament import Cup, read

ELSEWHERE = "mode:elsewhere"
FOUR, SIX = "a b c d", "a b c d e f"


@pytest.fixture
def cup(local):
    return Cup(local)


async def exported(local, name):
    await local.do("org: /tournament export")
    (file,) = (file for file in local.answer.files if file.name == name)
    return list(csv.DictReader(io.StringIO(file.content.decode("utf-8-sig"))))


async def rulings(local):
    return [row["ruling"] for row in await exported(local, "rulings.csv")]


async def clocks(local):
    loaded = await local.game()
    async with local.app.database.read() as sql:
        waits = await seat_deadlines.of_game(sql, loaded.id)
    return [clock.left for clock in loaded.clocks.values()], [wait.deadline for wait in waits.values()]


async def deadline(local):
    async with local.app.database.read() as sql:
        return await running.round_ends(sql, (await read(local.app, Place(1, 1)))[0])


# Corrections


async def test_a_correction_reseeds_a_cut_that_has_not_begun(cup, local):
    await cup.start(f"{ELSEWHERE} rounds:1 cut:2", FOUR)
    (first, beaten), (second, _) = await cup.tables()
    await cup.finish()
    assert set(*await cup.tables()) == {first, second}
    shown = await local.do(f"org: /tournament report player:{beaten} result:win round:1")
    assert set(*await cup.tables()) == {beaten, second}
    assert "Final, paired again" in shown and f"No longer playing in it: {first}" in shown
    assert "this game no longer counts" in shown
    assert (await rulings(local))[-1] == "had Final paired again."


async def test_a_correction_pairs_the_next_round_again_and_keeps_a_table_that_is_the_same(cup, local):
    await cup.start(f"{ELSEWHERE} rounds:3", "a b c d e f g h")
    tables = await cup.tables()
    await cup.finish()
    before = {frozenset(match.players): match for match in (await cup.state()).unfinished}
    await local.do(f"org: /tournament report player:{tables[0][1]} result:win round:1")
    points = await cup.points()
    assert all(points[one] == points[other] for one, other in await cup.tables())
    after = (await cup.state()).unfinished
    assert [match.table for match in after] == [1, 2, 3, 4]
    assert all(before.get(frozenset(match.players), match) == match for match in after)


@pytest.mark.parametrize("decision", ["Pair again", "Keep the pairings"])
async def test_once_a_game_has_begun_the_judge_is_shown_the_difference_and_decides(cup, local, decision):
    await cup.start(f"{ELSEWHERE} rounds:1 cut:2", FOUR)
    (first, beaten), (second, _) = await cup.tables()
    await cup.finish()
    await local.do(f"{first}: /tournament report result:win")
    shown = await local.do(f"org: /tournament report player:{beaten} result:win round:1")
    assert "play has begun" in shown and "discards 1 game" in shown
    assert set(*await cup.tables()) == {first, second}
    assert "Only" in await cup.refused(f"{second}: {decision}")
    await local.do(f"!restart\norg: {decision}")
    assert set(*await cup.tables()) == {beaten if decision == "Pair again" else first, second}
    assert len(await rulings(local)) == 4


async def test_a_move_begins_a_refereed_game(cup, local):
    await cup.start("rounds:2", FOUR)
    assert "come out the same" in await local.do("org: /tournament pair")
    mover, _ = await cup.reach_activation()
    await local.do(f"{mover}: /declare command:Discard")
    assert "table 1 has begun" in await cup.refused("org: /tournament pair")


async def test_correcting_a_semi_final_changes_the_final(cup, local):
    await cup.start(f"{ELSEWHERE} format:elimination", FOUR)
    (_, beaten), (other, _) = await cup.tables()
    await cup.finish()
    await local.do(f"org: /tournament report player:{beaten} result:win round:1")
    assert set(*await cup.tables()) == {beaten, other}


async def test_two_players_are_swapped(cup, local):
    await cup.start("rounds:2", SIX)
    (a, b), (c, d), last = await cup.tables()
    old_thread = local.channel_id
    assert "same table" in await cup.refused(f"org: /tournament pair player:{a} other:{b}")
    assert "both" in await cup.refused(f"org: /tournament pair player:{a}")
    await local.do(f"org: /tournament pair player:@{b} other:{c}")
    assert await cup.tables() == [[a, c], [b, d], last]
    local.channel_id = old_thread
    assert (await local.game()).game.status == "over"
    await cup.visit()
    assert [user.name for user in (await local.game()).players.values()] == [a, c]


# Holding


async def test_a_held_round_waits_for_the_organiser(cup, local):
    await cup.start(f"{ELSEWHERE} rounds:2 cut:2", FOUR)
    await local.do("org: /tournament settings setting:advance value:manual")
    assert "unfinished, with 2 games" in await cup.refused("org: /tournament next")
    shown = await cup.finish()
    assert "standings after Round 1" in shown and "round 2 waits until you release it" in shown
    await local.do("!wait 30d\n!restart")
    assert await cup.tables() == []
    assert "Only" in await cup.refused("a: /tournament next")
    await local.do("org: Release round 2")
    assert "The top 2 go on" in await cup.finish()
    await local.do("org: /tournament settings setting:advance value:auto")
    assert len(await cup.tables()) == 1
    assert "released round 2." in await rulings(local)


async def test_settings_change_only_for_rounds_not_yet_paired(cup, local):
    await cup.start(f"{ELSEWHERE} rounds:1", FOUR)
    due = await deadline(local)
    for setting, value in {"deadline": "2d", "rounds": 2, "cut": 2}.items():
        await local.do(f"org: /tournament settings setting:{setting} value:{value}")
    assert "win is fixed" in await cup.refused("org: /tournament settings setting:win value:5")
    assert await deadline(local) == due and (await cup.state()).terms_of(1).deadline == 14 * DAY
    await cup.finish()
    assert await deadline(local) == local.now + 2 * DAY
    assert "2 rounds have been paired" in await cup.refused("org: /tournament settings setting:rounds value:1")
    await cup.finish()
    assert "seeded" in await cup.refused("org: /tournament settings setting:cut value:4")


@pytest.mark.parametrize(
    "command", ["extend by:1d", "pair", "pair player:a other:b", "add player:e", "settings setting:cut value:2"]
)
async def test_an_organiser_who_plays_cannot_steer(cup, command):
    await cup.start(f"{ELSEWHERE} rounds:2", "org a b c")
    assert "You are playing" in await cup.refused(f"org: /tournament {command}")
    assert "Only" in await cup.refused(f"a: /tournament {command}")


# Extensions


async def test_an_extension_moves_the_deadline_and_the_clocks(cup, local):
    await cup.start("rounds:1")
    (left, awaited), due = await clocks(local), await deadline(local)
    await local.do("!channel 1\norg: /tournament extend by:2d")
    await cup.visit()
    assert await deadline(local) == due + 2 * DAY
    assert await clocks(local) == ([each + 2 * DAY for each in left], [each + 2 * DAY for each in awaited])
    assert "a length of time" in (await cup.refused("org: /tournament extend by:soon")).lower()


async def test_one_table_plays_on_past_the_round(cup, local):
    await cup.start("rounds:1 deadline:12h settings:clock=2d", FOUR)
    await local.do("org: /tournament extend by:2h\n!channel 1\norg: /tournament extend by:1h\n!wait 14h")
    assert [match.table for match in (await cup.state()).unfinished] == [1]
    assert "at table 2" in await cup.refused("org: /tournament extend by:1d table:2")
    await local.do("!wait 1h")
    assert (await cup.state()).status == "over"


async def test_an_extension_after_the_deadline_takes_games_back_from_the_judge(cup, local):
    await cup.start(ELSEWHERE)
    assert "judge is needed" in await local.do("!channel 1\n!wait 15d")
    await local.do("org: /tournament extend by:1d")
    assert not (await cup.state()).unfinished[0].referred
    assert "judge is needed" in await local.do("!wait 1d")


async def test_a_deadline_is_met_in_slices(cup, local):
    await cup.start(f"{ELSEWHERE} rounds:1", " ".join(f"p{n}" for n in range(40)))
    local.now += 14 * DAY
    await local.app.timers.fire_due()
    assert sum(bool(match.referred) for match in (await cup.state()).unfinished) == 8
    await local.do("!wait 1s")
    assert all(match.referred for match in (await cup.state()).unfinished)


# Entrants


async def test_a_guests_opponent_or_a_judge_reports(cup, local):
    await cup.open(f"{ELSEWHERE} rounds:1", "a")
    await local.do('org: /tournament add name:"Old Tom"')
    assert "already has somebody called Old Tom" in await cup.refused("org: /tournament add name:OLD-TOM")
    assert "a is already in" in await cup.refused("org: /tournament add player:a")
    assert "Drop them first" in await cup.refused("org: /tournament settings setting:mode value:full")
    await local.do("org: /tournament start\na: /tournament report result:win")
    assert await cup.points() == {"a": 3, "Old Tom": 0}
    await local.do('org: /tournament report name:"old tom" result:win')
    assert await cup.points() == {"a": 0, "Old Tom": 3}


async def test_a_member_is_added_with_a_starter_force_but_a_guest_cannot_be_refereed(cup, local):
    await cup.open(players="a")
    assert "mode:elsewhere" in await cup.refused("org: /tournament add name:Tom")
    await local.do("org: /tournament add player:b\norg: /tournament start")
    assert set(await cup.visit()) == {"a", "b"}


async def test_a_substitute_takes_over_the_results_and_the_game(cup, local):
    await cup.start("rounds:2", FOUR)
    winner = (await cup.tables())[0][0]
    await cup.finish()
    assert "entry of their own" in await cup.refused(f"org: /tournament add player:{winner} replaces:a")
    await local.do(f"org: /tournament add player:z replaces:{winner}")
    assert (await cup.points())["z"] == 3 and winner not in await cup.points()
    assert "z" in await cup.visit()
    assert "not playing" in await local.refused(f"{winner}: /game concede")
    await local.do("z: /game concede")
    assert (await rulings(local))[-1] == f"put z in the place of {winner}."


async def test_check_in(cup, local):
    await cup.open(players="a b c")
    await local.do("org: /tournament settings setting:check-in value:on\na: Check in")
    await local.do("b: /tournament status\nb: Check in")
    assert "Not checked in: c" in await local.do("org: /tournament start")
    assert (await cup.state()).status == "open"
    await local.do("org: Start without them")
    assert set(await cup.points()) == {"a", "b"}


async def absentee(cup, local):
    """Three players, of whom one at the only table never moves. Returns her and her opponent, after the warning."""
    await cup.start("rounds:2 settings:activation=5d", "a b c")
    present, absent = await cup.reach_activation()
    await local.do(f"{present}: /declare command:Discard")
    shown = await local.do("!wait 2d")
    assert f"{absent}: you forfeit this game" in shown and f"{present}: you forfeit" not in shown
    return absent, present


async def test_a_no_show_forfeits_and_is_dropped_until_she_speaks_up(cup, local):
    absent, present = await absentee(cup, local)
    shown = await local.do("!restart\n!wait 1d")
    assert f"{present} beats {absent} (no-show)" in shown and "you have been dropped" in shown
    assert all(absent not in names for names in await cup.tables())
    assert (await exported(local, "games.csv"))[0]["how"] == "no-show"
    await local.do(f"{absent}: I'm still in")
    assert len((await cup.state()).active) == 3


async def test_one_who_is_still_in_forfeits_but_is_paired_and_the_bye_goes_to_her(cup, local):
    absent, _ = await absentee(cup, local)
    await local.do(f"{absent}: I'm still in\n!wait 1d")
    state = await cup.state()
    assert state.rounds[0].matches[0].result.how == "no-show" and len(state.active) == 3
    assert (await cup.points())[absent] == 3


async def test_a_move_after_the_warning_saves_the_game(cup, local):
    absent, _ = await absentee(cup, local)
    await local.do(f"!skip\n{absent}: /declare command:Discard\n!wait 2d")
    assert len((await cup.state()).rounds) == 1 and await cup.tables()


async def test_a_judge_rules_a_no_show_where_games_are_played_elsewhere(cup, local):
    await cup.start(f"{ELSEWHERE} rounds:2", FOUR)
    (present, absent), _ = await cup.tables()
    assert "Only a judge" in await cup.refused(f"{present}: /tournament report player:{absent} result:no-show")
    await local.do(f"org: /tournament report player:{absent} result:no-show")
    assert len((await cup.state()).active) == 3 and (await cup.points())[present] == 3


def test_an_event_of_the_first_format_has_no_rule_about_no_shows():
    saved = '{"format": 1, "seed": "s", "terms": {"cut": 4}}'
    terms = Tournament.model_validate_json(saved).terms
    assert (terms.no_show, terms.cut, terms.advance) == (None, 4, "auto")


# Rosters and standings


@pytest.mark.parametrize("playing", [False, True])
async def test_the_organiser_is_warned_of_uneven_rosters(cup, local, tmp_path, playing):
    unit = '[[units]]\nname = "U{}"\nmove = 6\nmodels = 5\nresolve = 3\nhp = 1\nlock = 3\ncost = 10\n'
    (local.folder / "big.toml").write_text("".join(map(unit.format, range(3))))
    await cup.open(players="org" if playing else "a")
    await local.do("b: /tournament join file:big.toml\norg: /tournament status")
    shown = await local.do("org: Start")
    assert "far apart in cost" in shown and (await cup.state()).status == "open"
    assert ("from 10 to 30" in shown, "Only a starter force: a" in shown) == (not playing, not playing)
    assert "It has started" in await local.do("org: Start anyway")


async def test_standings_keep_tie_breaks_behind_a_button_and_show_a_lot_only_where_it_decided(cup, local):
    await cup.start(f"{ELSEWHERE} rounds:1", FOUR)
    (a, _), (c, _) = await cup.tables()
    await local.do(f"!channel 1\norg: /tournament report player:{a} result:win vp:5-0")
    shown = await local.do(f"org: /tournament report player:{c} result:win vp:3-0")
    assert f"🥇 1 {a} · 3 pts · 1-0-0" in shown and "placed by lot: 3–4" in shown and "SoS" not in shown
    ties = [line for line in (await local.do("a: Tie-breaks")).splitlines() if line.startswith("↳")]
    assert ["lot" in line for line in ties] == [False, False, True, True] and "VP 5" in ties[0]


async def test_a_result_says_how_it_came(cup, local):
    await cup.start("rounds:1 settings:clock=1h", FOUR)
    loser = (await cup.tables())[0][1]
    assert "(conceded)" in await local.do(f"{loser}: /game concede")
    assert "(on time)" in await local.do("!wait 2h")
    assert [row["how"] for row in await exported(local, "games.csv")] == ["conceded", "on time"]


async def test_a_knockout_correction_follows_a_player_who_was_swapped(cup, local):
    await cup.start(f"{ELSEWHERE} format:elimination", "a b c d e f g h")
    winner, beaten = (await cup.tables())[0]
    await cup.finish()
    (_, stays), (moved, other) = await cup.tables()
    await local.do(f"org: /tournament pair player:{winner} other:{moved}")
    await local.do(f"org: /tournament report player:{beaten} result:win round:1")
    assert list(map(set, await cup.tables())) == [{stays, moved}, {beaten, other}]
