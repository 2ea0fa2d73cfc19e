"""A club's season through discord.py."""

import pytest

from tests.support import season
from tests.support.simulated_discord import simulated


@pytest.mark.slow
@simulated
async def test_a_season(server):
    await season.league(server)
