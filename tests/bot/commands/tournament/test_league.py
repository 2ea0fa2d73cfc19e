"""A league at the local table."""

from unittest.mock import AsyncMock

import pytest

from bot.formatting import markdown
from tests.support.tournament import Cup


async def started(local, options="mode:elsewhere", players="a b c d"):
    cup = Cup(local)
    await cup.open(f"format:league {options}", players)
    await local.do("org: /tournament start")
    return cup


async def meet(local, one, other):
    return await local.do(f"{one}: /tournament play against:{other}\n{other}: /tournament play against:{one}")


async def beat(local, winner, loser):
    await local.do(f"{winner}: /tournament report result:win against:{loser}\n{loser}: Confirm")


async def test_a_table_opens_only_when_both_are_ready(local):
    cup = await started(local)
    assert "You have yet to play: b, c, d." in await local.do("a: /tournament play")
    await local.do("a: /tournament play against:b")
    assert "already asked" in await cup.refused("a: /tournament play against:b")
    assert "put off" in await local.do("b: Not now")
    await local.do("b: /tournament play against:a")
    assert not (await cup.state()).at_tables
    await local.do("a: I'm ready")
    await meet(local, "a", "c")
    assert len((await cup.state()).at_tables) == 2
    status = await local.do("d: /tournament status")
    assert status.count("not begun") == 4 and "threads again" not in status
    assert status.index("c v d") < status.index("a v b")


async def test_not_now_pings_whoever_asked(local, monkeypatch):
    await started(local)
    await local.do("a: /tournament play against:b")
    send = AsyncMock(wraps=local.screen.send)
    monkeypatch.setattr(local.screen, "send", send)
    await local.do("b: Not now")
    (news,) = (call.args[1] for call in send.await_args_list)
    (asker,) = news.ping
    assert markdown(news.text, news.ping).startswith(f"<@{asker}> v b is put off")


async def test_bad_input_changes_nothing(local):
    cup = await started(local)
    await beat(local, "a", "b")
    await meet(local, "a", "c")
    await local.do("c: /tournament report result:draw against:d")
    for line, answer in {
        "b: /tournament play against:a": "each pair meets once",
        "b: /tournament report result:win against:a": "each pair meets once",
        "c: /tournament play against:a": "already have a table",
        "d: /tournament play against:c": "awaits confirmation",
        "a: /tournament play against:a": "yourself",
        "a: /tournament play against:nobody": "nobody",
        "a: /tournament report result:win against:a": "both sides",
        "a: /tournament report result:win": "say which game",
        "org: /tournament play against:a": "not playing",
        "org: /tournament pair": "nothing to pair again",
    }.items():
        assert answer in await cup.refused(line)


async def test_other_formats_choose_the_opponent(local):
    await Cup(local).start("mode:elsewhere")
    assert "Only in a league" in await Cup(local).refused("a: /tournament play against:b")


async def test_only_those_behind_are_reminded_and_only_once(local):
    await started(local)
    await beat(local, "a", "b")
    await local.do("a: /tournament play against:c")
    shown = await local.do("!wait 8d")
    assert "b, c and d: you have yet to begin" in shown and "a, b" not in shown
    assert "reminder" not in await local.do("org: /tournament extend by:20d\n!wait 20d")


async def test_unplayed_games_go_to_the_judges_in_one_message(local):
    cup = await started(local)
    await beat(local, "a", "b")
    assert (await local.do("!wait 15d")).count("judge") == 1
    assert "with the judges" in await cup.refused("a: /tournament play against:c")
    await local.do("org: /tournament extend by:1d")
    await beat(local, "c", "a")
    await local.do("!wait 2d\norg: /tournament report player:a against:d result:win")
    await beat(local, "b", "d")
    assert "Only" in await cup.refused("a: The rest score nothing")
    assert "wins Cup" in await local.do("org: The rest score nothing")
    assert await cup.points() == {"a": 6, "b": 3, "c": 3, "d": 0}


@pytest.mark.parametrize("mode", ["elsewhere", "full"])
async def test_unplayed_games_can_score_nothing(local, mode):
    cup = await started(local, f'mode:{mode} settings:"unplayed=nothing, loss=1, clock=7d"')
    await beat(local, "a", "b")
    if mode == "full":  # A table at which nobody moves earns no draw.
        await local.do("!wait 335h")
        await meet(local, "c", "d")
    assert "score nothing" in await local.do("!wait 15d")
    assert (await cup.state()).status == "over" and await cup.points() == {"a": 3, "b": 1, "c": 0, "d": 0}


async def test_a_drop_a_substitute_and_a_cut(local):
    cup = await started(local, "mode:elsewhere cut:2", "a b c")
    await beat(local, "c", "a")
    await local.do("c: /tournament drop")
    assert await cup.points() == {"a": 0, "b": 3, "c": 3}
    await local.do("org: /tournament add player:sub replaces:c")
    await beat(local, "sub", "b")
    await beat(local, "a", "b")
    assert await cup.tables() == [["sub", "a"]]
    await local.do("org: /tournament report player:b against:a result:win")
    assert await cup.tables() == [["sub", "b"]]
    assert "wins Cup" in await local.do("b: /tournament report result:win\nsub: /tournament report result:loss")


async def test_the_inbox_has_one_entry_for_all_the_games_to_arrange(local):
    await started(local, "")
    await local.do("b: /tournament play against:a")
    asked, asker = await local.do("a: /inbox"), await local.do("b: /inbox")
    assert "games to arrange: 2." in asked and "Your opponent is ready" in asked
    assert "waits for your opponent to be ready" in asker and "yet to open" not in asked + asker


async def test_a_no_show_loses_only_that_game_and_a_late_table_shares_the_deadline(local):
    cup = await started(local, "cut:2")
    await local.do("!wait 8d")
    assert "a has 3 days" in await meet(local, "a", "b")
    assert (await local.do("org: /tournament report player:c against:d result:win")).count("c beats d") == 1
    await local.do("org: /tournament report player:b against:a result:no-show")
    state = await cup.state()
    assert len(state.active) == 4 and len(state.unfinished) == 4
