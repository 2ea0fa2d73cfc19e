"""/game list, and the replays and reports that it leads to."""

import re

import pytest

from bot.commands import dispatch, game_list, visible_games
from bot.commands.framework import Call
from bot.messages import Button
from bot.terminal.local_table import GUILD
from bot.terminal.parse_line import user
from tests.support.short_game import START, TWO_EXCHANGES


@pytest.fixture
async def club(local):
    """Game 1 is over, 2 is running and 3 is a lobby, each in the channel of its number."""
    await local.do(f"{START}{TWO_EXCHANGES}blue: /game concede\n!channel 2\n{START}")
    await local.do("!channel 3\nann: /game new ruleset:nechronica\n!channel 99")
    return local


async def ask(local, visible, name="game list", args=None, guild=GUILD):
    async def may_see(channel_id):
        return channel_id in visible

    return await dispatch.run(Call(local.app, user("eve"), guild, 99, may_see=may_see), name, args or {})


def numbers(text):
    return [int(number) for number in re.findall(r"Game (\d+)", text)]


async def walk(local, visible):
    """The numbers on every page, following each More button."""
    found, args = [], {}
    while args is not None:
        message = (await ask(local, visible, args=args)).response
        found += numbers(message.text)
        more = [each for each in message.controls if isinstance(each, Button) and each.label.startswith("More")]
        args = more[0].press.args if more else None
    return found


async def test_lobbies_come_first_then_running_and_finished_games(club):
    shown = await club.do("eve: /game list")
    order = "Open lobbies\n• Game 3 · ann.*seat is free.*Running\n• Game 2 · red v blue.*Finished\n• Game 1.*red wins"
    assert re.search(order, shown, re.DOTALL)
    assert numbers(await club.do("eve: /game list player:blue")) == [2, 1]
    assert "no games" in await club.do("eve: /game list player:eve")


async def test_a_finished_game_is_one_pick_from_its_report_and_its_replay(club):
    assert "game-1.html" in await club.do("eve: /game list\neve: Report of game 1")
    shown = await club.do("eve: /game list\neve: Replay game 1\neve: Next")
    assert "Exchange 1" in shown and "Share" not in shown
    assert "Share" in await club.do("!channel 1\neve: /game list\neve: Replay game 1")


async def test_nothing_comes_from_a_hidden_channel_or_another_server(club):
    assert await walk(club, {2}) == [2]
    assert numbers((await ask(club, {1, 2, 3}, guild=GUILD + 1)).response.text) == []
    assert "direct messages" in (await ask(club, {1}, guild=None)).response.text
    assert "There is no game 1" in (await ask(club, {2}, "replay", {"game": 1})).response.text
    assert "not over" in (await ask(club, {2}, "replay", {"game": 2})).response.text
    assert not (await ask(club, {1}, "replay", {"game": 1, "shared": True})).response.public


async def test_pages_give_each_visible_game_once_however_many_are_hidden(local, monkeypatch):
    monkeypatch.setattr(game_list, "_ON_A_PAGE", 2)
    monkeypatch.setattr(visible_games, "_MOST_HIDDEN", 2)
    for channel in range(1, 13):
        await local.do(f"!channel {channel}\np{channel}: /game new ruleset:voidsiege")
    for visible in ({*range(1, 13)}, {1, 2, 7, 12}, {1}, set()):
        assert await walk(local, visible) == sorted(visible, reverse=True)
