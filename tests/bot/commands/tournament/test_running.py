import asyncio

import pytest

from bot.commands import dispatch
from bot.terminal.parse_line import user
from engine.common.durations import DAY
from tests.support.tournament import Cup

ELSEWHERE = "mode:elsewhere"


@pytest.fixture
def cup(local):
    return Cup(local)


async def test_a_start_needs_two_players_and_enough_opponents(cup, local):
    await cup.open("rounds:3", "a")
    assert "at least two players" in await cup.refused("org: /tournament start")
    assert "already in" in await cup.refused("a: /tournament join")
    await local.do("b: /tournament join\nc: /tournament join")
    assert "only 2 possible opponents" in await cup.refused("org: /tournament start")
    assert "It has started" in await local.do("org: /tournament start rounds:2")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("format:elimination cut:4", "takes no cut"),
        ("format:round-robin rounds:2", "number of rounds"),
        ("deadline:1s", "10 minutes"),
        ("scenarios:Atlantis", "Atlantis"),
        ("settings:colour=red", "colour"),
        ("settings:win=0", "worth more"),
        ("settings:nonsense", "cannot read"),
    ],
)
async def test_bad_terms_create_nothing(local, options, cause):
    assert cause in await local.refused(f"org: /tournament create name:Cup {options}")
    assert "no tournament here" in await local.refused("a: /tournament join")


@pytest.mark.parametrize(
    "command",
    [
        "start",
        "judge user:a",
        "cancel",
        "settings setting:cut value:2",
        "reject player:b reason:no",
        "disqualify player:b reason:no",
        "drop player:b",
    ],
)
async def test_a_player_has_no_officials_rights(cup, command):
    await cup.open()
    assert "Only" in await cup.refused(f"a: /tournament {command}")


async def test_rosters_are_hidden_then_locked_and_a_judge_can_reject_one(cup, local):
    await cup.open("judge:j")
    assert "hidden" in await cup.refused("a: /tournament roster player:b")
    assert "Kiln Rifles" in await local.do("j: /tournament roster player:a") + await local.do("b: /tournament roster")
    assert "too many cannons" in await local.do('j: /tournament reject player:b reason:"too many cannons"')
    assert "no roster" in await cup.refused("org: /tournament start")
    await local.do('b: /tournament roster roster:"Kiln Company"\norg: /tournament start')
    assert "Kiln Rifles" in await local.do("a: /tournament roster player:b")
    assert "locked" in await cup.refused('b: /tournament roster roster:"Brine Watch"')
    assert "fixed" in await cup.refused("org: /tournament settings setting:win value:2")


async def test_a_roster_over_the_limit_is_refused(cup):
    await cup.open("limit:9")
    assert "the limit is 9" in await cup.refused('a: /tournament roster roster:"Kiln Company"')


async def test_every_table_has_the_events_settings_and_the_rounds_scenario(cup, local):
    _, loser = await cup.start('rounds:2 scenarios:"the wall, motherlode" settings:window=6h', "a b c")
    assert "The Wall" in await local.do("a: /game settings setting:scenario")
    assert "fixed" in await cup.refused(f"{loser}: /game settings setting:window value:1h")
    await local.do(f"{loser}: /game concede")
    await cup.visit()
    assert "Motherlode" in await local.do("a: /game settings setting:scenario")
    assert (await local.game()).game.clock.window == DAY / 4


async def test_a_refereed_game_reports_itself(cup, local):
    first, second = await cup.start()
    assert f"{second} wins Cup" in await local.do(f"{first}: /game concede")
    assert await cup.points() == {second: 3, first: 0}


async def test_a_report_is_confirmed_by_the_opponent_only(cup, local):
    await cup.start(ELSEWHERE)
    assert "not playing" in await cup.refused("x: /tournament report result:win")
    assert "two players, or a judge" in await cup.refused("x: /tournament report result:win player:a")
    await local.do("a: /tournament report result:win vp:5-3")
    assert "your own report" in await cup.refused("a: Confirm")
    assert await cup.points() == {"a": 0, "b": 0}
    assert "a beats b, 5 VP to 3" in await local.do("b: Confirm")
    assert "already has its result" in await cup.refused("b: /tournament report result:win")
    assert await cup.points() == {"a": 3, "b": 0}


async def test_silence_confirms_a_report_but_never_wins_a_refereed_game(cup, local):
    await cup.start(ELSEWHERE)
    await local.do("a: /tournament report result:win\n!restart\n!wait 47h")
    assert await cup.points() == {"a": 0, "b": 0}
    await local.do("!wait 1h")
    assert await cup.points() == {"a": 3, "b": 0}

    local.channel_id = 1
    await cup.start()
    await local.do("a: /tournament report result:win\n!wait 3d")
    assert await cup.points() == {"a": 0, "b": 0}


@pytest.mark.parametrize(("second", "points", "said"), [("loss", 3, "Confirmed"), ("win", 0, "called a judge")])
async def test_two_reports_at_once(cup, local, second, points, said):
    await cup.start(ELSEWHERE)
    both = (
        dispatch.run(local.call(user(name)), "tournament report", {"result": result})
        for name, result in (("a", "win"), ("b", second))
    )
    answers = " ".join(each.response.text for each in await asyncio.gather(*both))
    assert "asked to confirm" in answers and said in answers
    assert await cup.points() == {"a": points, "b": 0}


async def test_a_judge_corrects_a_finished_game_on_the_record(cup, local, tmp_path):
    await cup.start(ELSEWHERE)
    await local.do("a: /tournament report result:win\nb: Confirm")
    assert "It was: a beats b" in await local.do("org: /tournament report player:b result:win reason:misreported")
    assert await cup.points() == {"a": 0, "b": 3}
    await local.do("a: /tournament export")
    assert "misreported" in (tmp_path / "rulings.csv").read_text()


async def test_a_knockout_game_cannot_be_reported_as_a_draw(cup):
    await cup.start(f"{ELSEWHERE} format:elimination")
    assert "cannot end in a draw" in await cup.refused("a: /tournament report result:draw")


async def test_only_a_judge_who_is_not_playing_may_pause_correct_or_undo_dice(cup, local):
    await cup.start("judge:j", "org b")
    await cup.reach_activation()
    for name in ("org", "b"):
        for command in ("game pause", "game end", "ref what:close"):
            assert "judge who is not playing" in await cup.refused(f"{name}: /{command}")
    assert "another judge" in await cup.refused("org: /tournament disqualify player:b reason:winning")
    await local.do("org: /tournament report result:win")
    assert await cup.points() == {"org": 0, "b": 0}
    await local.do("j: /game pause")
    assert "judge" in await cup.refused("b: /game resume")
    await local.do("!wait 8d\nj: /game resume")
    assert (await local.game()).game.status == "playing"


async def test_dice_are_undone_by_a_judge_alone(cup, local):
    await cup.start("scenarios:none")
    mover, other = await cup.reach_activation()
    table = await local.game()
    mine, theirs = (
        table.ruleset.rosters.units(table.game.state, table.seat_of(user(name).id)) for name in (mover, other)
    )
    await local.do(f'{mover}: /declare command:Shoot unit:"{mine[0]}" target:"{theirs[0]}"\n!skip')
    assert "judge" in await cup.refused(f"{mover}: /undo")
    assert "Done" in await local.do(f"org: /undo player:{mover}")


async def test_the_round_clock_adds_up_over_prompts_and_loses_the_game(cup, local):
    await cup.start("scenarios:none settings:clock=30h")
    slow, quick = await cup.reach_activation()
    await local.do(f"!wait 20h\n{slow}: /declare command:Discard\n{quick}: /declare command:Discard\n!wait 9h")
    assert f"awaits {slow}, for 9 hours; round clock 1 hour" in await local.do("org: /tournament status")
    assert "ran out of time" in await local.do("!wait 1h")
    assert await cup.points() == {quick: 3, slow: 0}


async def test_three_lapsed_activations_forfeit(cup, local):
    await cup.start("scenarios:none settings:no-show=off")
    absent, present = await cup.reach_activation()
    await local.do(f"!wait 1d\n{present}: /declare command:Discard\n" * 2)
    assert "missed three activations" in await local.do("!wait 1d")
    assert await cup.points() == {present: 3, absent: 0}


async def test_quiet_hours_set_during_a_round_do_not_count(cup, local):
    await cup.start("scenarios:none")
    mover, other = await cup.reach_activation()
    await local.do(f"{other}: /me timezone:UTC quiet:13:00-23:00\n{mover}: /declare command:Discard")
    assert f"Time ran out for {other}" in await local.do("!wait 1d")


async def test_the_round_deadline_scores_on_victory_points(cup, local):
    first, second = await cup.start("scenarios:none deadline:12h settings:clock=2d")
    await cup.reach_activation()
    await local.do("org: /ref what:vp unit:Blue value:2")
    assert f"{second} beats {first}, 2 VP to 0 (at the round deadline)" in await local.do("!wait 12h")
    assert (await local.game()).game.status == "over"


@pytest.mark.parametrize("options", [ELSEWHERE, 'settings:"at-deadline=judge, clock=2d"'])
async def test_the_round_deadline_can_call_a_judge_instead(cup, local, options):
    await cup.start(f"deadline:12h {options}")
    assert "a judge is needed" in await local.do("!wait 12h")
    assert "b wins Cup" in await local.do("org: /tournament report player:b result:win")


async def test_a_late_entry_plays_next_round_and_a_disqualified_player_cannot_return(cup, local):
    cheat, other = await cup.start("rounds:2", "a b c")
    await local.do(f"late: /tournament join\norg: /tournament disqualify player:{cheat} reason:cheating")
    assert "disqualified" in await cup.refused(f"{cheat}: /tournament join")
    assert (await cup.points())[other] == 3
    assert sorted(len(match.players) for match in (await cup.state()).rounds[1].matches) == [1, 2]
    assert "no more late entries" in await cup.refused("later: /tournament join")


async def test_standings_page_through_a_large_field(cup, local):
    await cup.start(ELSEWHERE, " ".join(f"p{number}" for number in range(32)))
    pages = [await local.do(line) for line in ("org: /tournament standings", "org: Next")]
    ranks = [int(line.split()[0]) for page in pages for line in page.splitlines() if line[0].isdigit()]
    assert ranks == list(range(1, 33))


async def test_cancelling_ends_its_games_and_frees_the_channel(cup, local):
    await cup.start()
    await local.do("org: /tournament cancel\norg: Cancel the tournament")
    assert (await local.game()).game.status == "over"
    assert "Entries are open" in await local.do("!channel 1\norg: /tournament create name:Again")


async def test_a_game_command_in_the_events_own_channel_points_to_the_threads(cup, local):
    await cup.start()
    local.channel_id = 1
    assert "threads of their own" in await local.refused("a: /board")
