"""Ways to gain an edge that take more than one command. The table of rights has a test of its own."""

import pytest

from engine.common.actions import Reply
from engine.common.answers import Choice
from engine.common.durations import HOUR
from engine.game import applying
from tests.support.tournament import Cup

LOBBY = "red: /game new ruleset:voidsiege\nred: /roster starter\nblue: /roster starter"
SHOT = f'{LOBBY}\nred: /game start first:red\nred: /declare command:Shoot unit:"Kiln Rifles" target:"Brine Sentries"'


async def status(local):
    return (await local.state())["status"]


@pytest.mark.parametrize("mode", ["full", "table"])
async def test_a_lone_players_correction_waits_for_whoever_joins(local, mode):
    await local.do(f"red: /game new ruleset:voidsiege mode:{mode}\nred: /ref what:vp unit:Red value:50")
    await local.do("blue: /game join")
    assert (await local.game()).game.state.vp[0] == 0
    await local.do("blue: Agree")
    assert (await local.game()).game.state.vp[0] == 50


async def test_a_newcomer_is_not_bound_by_the_seats_last_player(local):
    await local.do(LOBBY)
    for name in ("red", "blue"):
        await local.do(f"{name}: /game settings setting:one-phone value:on")
    await local.do("blue: /game leave\npal: /game join\npal: /ref what:vp unit:Red value:50\npal: /game leave")
    await local.do("green: /game join\nred: /ref what:vp unit:Red value:50")
    assert (await local.game()).game.state.vp[0] == 0


async def test_passers_by_cannot_outvote_a_necromancer_in_her_lobby(local):
    await local.do("nc: /game new ruleset:nechronica\neve: /game join\nmal: /game join\neve: /game end\nmal: /game end")
    assert await status(local) == "lobby"


async def test_the_lobby_passes_to_who_stayed_and_not_to_who_takes_the_seat(local):
    await local.do(f"{LOBBY}\nred: /game leave\neve: /game join\neve: /game end\nblue: Refuse")
    await local.do("blue: /game end")
    assert await status(local) == "over"


@pytest.mark.parametrize(
    "talk",
    [
        "red: /game end\nblue: Refuse",
        "blue: /game pause",
        "blue: /ref what:vp unit:Blue value:1",
        "blue: /game replace player:blue substitute:pal\npal: /game replace player:pal substitute:blue",
    ],
)
async def test_talk_does_not_put_off_abandonment(local, talk):
    await local.do(f"{LOBBY}\nred: /game start first:blue\n!wait 6d\n{talk}\n!wait 2d\nred: /game end")
    assert await status(local) == "over"


async def test_resuming_a_long_pause_does_not_make_the_game_abandoned(local):
    await local.do(f"{LOBBY}\nred: /game start first:blue\nred: /game pause\nblue: Agree\n!wait 20d")
    await local.do("red: /game resume\nred: /game end")
    assert await status(local) == "playing"


async def test_a_seat_handed_back_and_forth_gets_one_fresh_clock(local):
    await local.do(f"{SHOT}\n!wait 23h\nblue: /game replace player:blue substitute:pal\n!wait 23h")
    await local.do("pal: /game replace player:pal substitute:blue")
    assert "Time ran out" in await local.do("!wait 61m")


async def test_a_free_undo_moves_its_hours_to_the_clock_of_who_undid(local):
    cup = Cup(local)
    await cup.start()
    mover, _ = await cup.reach_activation()
    before = await local.game()
    seat = before.game.waiting[0]
    move = next(each for each in before.game.asking.options(before.game.state, seat) if each.command == "Move")
    await local.do(f'{mover}: /declare command:Move unit:"{move.unit}" to:"{move.to}"\n!wait 10h')
    assert (await local.game()).game.waiting == [1 - seat]
    await local.do(f"{mover}: /undo")
    after = await local.game()
    assert after.clocks[1 - seat].left == before.clocks[1 - seat].left
    assert after.clocks[seat].left == before.clocks[seat].left - 10 * HOUR


async def test_a_timeout_that_is_refused_pauses_the_game_once(local, monkeypatch):
    await local.do(SHOT)
    wrong = Reply(seat=1, answer=Choice(option="nonsense"), origin="timeout")
    monkeypatch.setattr(applying, "timeout", lambda game, seat: wrong)
    told = await local.do("!wait 25h")
    assert told.count("I have paused this game") == 1 and (await local.game()).game.paused
    assert await local.app.timers.earliest() is None
    await local.do("blue: /pass\nred: /game resume")
    assert (await local.state())["order"] == ["Shoot"]


async def test_a_beaten_judge_cannot_remove_the_winner_even_after_dropping(local):
    cup = Cup(local)
    await cup.start("mode:elsewhere", "org a b c")
    state = await cup.state()
    table = next(number for number, match in enumerate(state.unfinished) if 0 in match.players)
    (winner,) = set(await cup.visit(table)) - {"org"}
    await local.do(f"org: /tournament report result:loss\n{winner}: /tournament report result:win")
    removals = [f"org: /tournament disqualify player:{winner} reason:x", f"org: /tournament drop player:{winner}"]
    for line in removals:
        assert "You are playing" in await cup.refused(line)
    await local.do("org: /tournament drop")
    for line in removals:
        assert "played against them" in await cup.refused(line)


async def test_a_judge_who_has_seen_a_hidden_roster_cannot_enter(local):
    cup = Cup(local)
    await cup.open(players="org a")
    assert "cannot enter" in await local.do("org: /tournament drop\norg: /tournament roster player:a")
    assert "hidden roster" in await cup.refused("org: /tournament join")


@pytest.mark.parametrize("ruling", ["/game pause", "/tournament report player:{} result:win"])
async def test_a_judge_who_has_ruled_cannot_enter_late(local, ruling):
    cup = Cup(local)
    first, _ = await cup.start(players="a b c d")
    await local.do(f"org: {ruling.format(first)}")
    assert "made a ruling" in await cup.refused("org: /tournament join")


@pytest.mark.parametrize("format_", ["elimination", "swiss"])
async def test_a_double_loss_names_no_champion(local, format_):
    await Cup(local).start(f"format:{format_} mode:elsewhere")
    told = await local.do("org: /tournament report player:a result:both-lose")
    assert "no champion" in told and "wins Cup" not in told
