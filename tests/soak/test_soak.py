"""SOAK_KILLS says how long it runs. SOAK_SEED picks the players' moves and the faults, though not their timing."""

import os
from collections import Counter

import pytest

from bot.config import sqlite_url
from bot.store.database import opened
from tests.soak.findings import carrying_on, expect, reporting
from tests.soak.languages import check_language
from tests.soak.run import Soak
from tests.support.fake_discord import BotProcess, FakeDiscord
from tests.support.live_game import rows

KILLS, SEED = int(os.environ.get("SOAK_KILLS", 0)), int(os.environ.get("SOAK_SEED", 1))
MUST_HAPPEN = {
    "ordinary": ["ordinary moves", "ordinary lapses", "moves in en", "moves in ja"],
    "planning": ["plans played", "repeats played"],
    "league": ["league moves", "league results"],
    "campaign": ["deeds", "next battles fought"],
    "practice": [
        "voidsiege practice moves",
        "voidsiege practice answers by the bot",
        "nechronica practice moves",
        "nechronica practice answers by the bot",
    ],
    "tournament": ["tournament moves", "tournaments finished"],
    "outage": [
        "outages ended by a resume",
        "outages ended by a fresh identify",
        "outages ended by a restart",
        "clocks that outlasted an outage",
    ],
}


def listed(counts):
    return ", ".join(f"{count:d} {name}" for name, count in counts.items())


@pytest.mark.skipif(not KILLS, reason="SOAK_KILLS is not set")
async def test_no_move_is_lost_and_no_window_hangs(capsys):
    with reporting() as folder:
        async with (
            FakeDiscord(shard_count=2, validate=False) as discord,
            BotProcess(discord, "run", folder=folder, wait=False) as bot,
        ):
            await bot.kill()
            soak = Soak(discord, bot, SEED)
            with carrying_on():
                await soak.run(KILLS, MUST_HAPPEN)
                expect(await bot.stop() == 0, "The bot did not stop cleanly")
            await bot.kill()
            (folder / "output.log").write_text(bot.output, encoding="utf-8")
            await check(soak, capsys)


async def check(soak, capsys):
    bot = soak.bot
    fates = Counter(f"{move.origin} {move.fate}" for players in soak.tables for move in players.moves)
    with capsys.disabled(), carrying_on():
        print(
            f"\n{soak.life} kills, {len(rows(bot, 'SELECT id FROM games'))} games, {soak.replays} repeated interactions"
        )
        print(f"Played: {listed(soak.tally())}")
        print(f"Moves: {listed(dict(sorted(fates.items())))}")
        print(f"Harm: {listed(soak.harm)}")

    async with opened(sqlite_url(bot.database)) as sql:
        for group in soak.groups:
            with carrying_on():
                await group.check(sql)
    for channel in soak.discord.channels.values():
        if channel.guild:
            check_language(channel)
    integrity = [tuple(row) for row in rows(bot, "PRAGMA integrity_check")]
    expect(integrity == [("ok",)], f"The database is damaged: {integrity}")
    expect("Traceback" not in bot.output, "The bot's output has a traceback")
    expect(not soak.discord.violations, f"Discord's rules were broken: {soak.discord.violations}")
    expect(not soak.missing(MUST_HAPPEN), f"These never happened: {soak.missing(MUST_HAPPEN)}")
    expect(fates["player acknowledged"] > KILLS, "Hardly a move was made")
