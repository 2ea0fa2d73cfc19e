"""A club's season through discord.py."""

import re

import pytest

from tests.support import season
from tests.support.simulated_discord import simulated, words_of


@pytest.mark.slow
@simulated
async def test_a_season(server):
    champion, runner_up, *_, last = await season.league(server)
    await season.challenge(server, runner_up, last)
    await server.restart()

    # Three league games were conceded before any move, so 12 of the 15 count, and then the challenge.
    ladder = await server.cat.slash("ladder")
    rows = re.findall(r"\*\*\d\*\* (.+) · \*\*\d+\*\* · (\S+)", words_of(ladder))
    records = ["4–0–0", "4–0–1", "2–0–2", "2–0–3", "1–0–3", "0–0–4"]
    assert dict(rows) == dict(zip(season.NAMES, records, strict=True))
    assert (rows[0][0], rows[-1][0]) == (season.NAMES[0], season.NAMES[-1])

    record = await server.cat.slash("ladder", player=champion)
    assert f"{season.NAMES[3]} · 1–0–0" in words_of(record)  # This is the result that the judge reversed.
    assert [picture.filename for picture in record.attachments] == ["rating.png"]
    assert "Dev" in words_of(await server.cat.slash("tournament standings", name="Spring League"))
