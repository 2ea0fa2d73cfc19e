"""Exporting a game by its number, and the page that comes with it."""

import re

import pytest

from bot.commands import dispatch
from bot.commands.framework import Call
from bot.services.games import battle_report
from bot.terminal.local_table import GUILD
from bot.terminal.parse_line import user
from tests.support.short_game import START, TWO_EXCHANGES


@pytest.fixture
async def finished(local):
    await local.do(START + TWO_EXCHANGES + "blue: /game concede")
    return local


async def page_of(local):
    await local.do("eve: /game export")
    return (local.folder / "game-1.html").read_text()


async def test_an_earlier_game_is_exported_by_number_or_from_the_menu(finished):
    assert "game-2.html" in await finished.do("blue: Rematch\nred: /game export")
    assert "game-1.html" in await finished.do("red: Game 1")
    assert "game-1.html" in await finished.do("!channel 2\neve: /game export game:1")


async def test_a_game_out_of_sight_is_refused_like_one_that_never_was(finished):
    async def answer(guild, number, visible):
        async def may_see(channel_id):
            return channel_id in visible

        call = Call(finished.app, user("red"), guild, 2, may_see=may_see)
        result = await dispatch.run(call, "game export", {"game": number})
        return result.ok or result.response.text.replace(f"game {number}", "game N")

    here = [finished.channel_id]
    assert await answer(GUILD, 1, here) is True
    missing = await answer(GUILD, 9, here)
    assert "There is no game N" in missing
    assert await answer(GUILD, 1, []) == await answer(GUILD + 1, 1, here) == missing
    assert "not in direct messages" in await answer(None, 1, here)


async def test_the_page_links_each_exchange_to_its_neighbours_and_needs_nothing_else(finished):
    page = await page_of(finished)
    sections = dict(re.findall('<section id="(.*?)">(.*?)</section>', page))
    assert list(sections) == ["summary", "exchange-0", "exchange-1", "exchange-2"]
    assert '"#exchange-0">Back' in sections["exchange-1"] and '"#exchange-2">Next' in sections["exchange-1"]
    assert "<span>Next" in sections["exchange-2"]
    assert "Opening" in sections["exchange-1"] and "Regret" not in page
    assert all(section.count("<img") == 1 for section in sections.values())
    assert {*re.findall('href="#(.*?)"', page)} == {*sections, "all"}
    assert "<script" not in page and not re.search('(src|href)="(?!#|data:)', page)


async def test_a_page_that_would_be_too_large_drops_maps_but_no_cards(finished, monkeypatch):
    limit = len((await page_of(finished)).encode()) * 7 // 8
    monkeypatch.setattr(battle_report, "_LARGEST", limit)
    page = await page_of(finished)
    assert len(page.encode()) <= limit and page.count("<img") == 3 and page.count("<section") == 4
