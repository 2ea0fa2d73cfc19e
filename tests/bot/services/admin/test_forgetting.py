"""`/me forget`, and a server that removes the bot."""

import pytest

from bot.services.admin import daily_jobs
from bot.terminal.parse_line import user
from engine.common.durations import DAY
from tests.support.databases import contents
from tests.support.scripts import BEGIN, SHOOT
from tests.support.tournament import Cup

NAME = "Zebedee"
FORGET = f"{NAME}: /me forget\n{NAME}: Erase my data"
PARTY = f"""
nc: /game new ruleset:nechronica
nc: /roster starter
kit: /roster starter
{NAME}: /roster starter
nc: /game start
"""


async def traces(local):
    """The tables in which the player's name or id stands."""
    stored = await contents(local.url)
    return {name for name, rows in stored.items() if NAME in str(rows) or str(user(NAME).id) in str(rows)}


async def test_a_player_is_erased_from_every_table_and_only_after_confirming(local):
    cup = Cup(local)
    await cup.start(players=f"{NAME} b c d")
    begin = BEGIN.replace("blue", NAME)
    await local.do(f"!channel 2\n{begin}\n{SHOOT}\n{NAME}: /pass\nred: /game concede")
    await local.do(f"!channel 3\n{begin}\n{NAME}: /roster save name:Mine\n{SHOOT}")
    await local.do(f"{NAME}: /me set timezone:Asia/Tokyo\n{NAME}: /me forget")
    assert await traces(local) >= {"seats", "entrants", "people", "rosters"}

    await local.do(f"{NAME}: Erase my data")
    assert await traces(local) == set()
    assert (await local.game()).game.outcome.winners == [0]
    assert "Shoot" in await local.do("!channel 2\nred: /game export\nred: /log exchange:1")
    assert len((await cup.state()).active) == 3
    assert NAME not in await local.do("!channel 1\nb: /tournament standings")


async def test_a_lobby_gets_its_seat_back(local):
    await local.do(f"red: /game new ruleset:voidsiege\nred: /roster starter\n{NAME}: /roster starter\n{FORGET}")
    assert await traces(local) == set()
    await local.do("blue: /roster starter\nred: /game start")


async def test_the_party_fights_on_without_a_forgotten_doll(local):
    await local.do(f"{PARTY}\n{FORGET}")
    assert await traces(local) == set()
    for _ in range(12):
        table = await local.game()
        assert table.game.status == "playing" and set(table.game.waiting) <= set(table.players)
        seat = table.game.waiting[0]
        if table.game.prompt.kind == "action":
            unit = table.game.asking.declaring(table.game.state, seat).due()[0].name
            await local.do(f'{table.players[seat].name}: /declare command:Wait unit:"{unit}"')
        await local.do("!skip")


async def test_a_forgotten_organisers_event_goes_on(local):
    await local.do(f"{NAME}: /tournament create name:Cup\na: /tournament join\nb: /tournament join")
    await local.do(f"{NAME}: /tournament start\n{FORGET}\n!wait 60d")
    assert await traces(local) == set()
    assert "Cup" in await local.do("a: /tournament status")


@pytest.mark.parametrize(("back_on", "erased"), [(None, True), (29, False)])
async def test_a_server_is_erased_thirty_days_after_removing_the_bot(local, back_on, erased):
    await Cup(local).start()
    await local.do(f"!channel 2\n{BEGIN}\n{SHOOT}\nred: /me set timezone:Asia/Tokyo")
    for day in range(32):
        await daily_jobs.tidy(local.app, {1} if day == back_on else set(), None)
        assert (await local.game() is None) == (erased and day >= 30)
        local.now += DAY
    left = {name for name, rows in (await contents(local.url)).items() if rows}
    assert (left <= {"people", "rosters", "facts"}) == erased and "people" in left
