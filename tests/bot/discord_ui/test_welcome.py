"""The welcome and the status line, through the real process."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from tests.support.fake_discord.channels import SEND
from tests.support.fake_discord.protocol import BOT_ID

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]
BOT = SimpleNamespace(id=BOT_ID)


def joined(discord, ago=timedelta(), greets_in=None, closed=()):
    """The three channels of a server that adds the bot."""
    guild = discord.guild()
    guild.remove_bot()
    channels = [guild.channel() for _ in range(3)]
    for number in closed:
        channels[number].deny(BOT, SEND)
    guild.system_channel = None if greets_in is None else channels[greets_in]
    guild.joined_at = (datetime.now(UTC) - ago).isoformat()
    guild.add_bot()
    return channels


async def test_a_new_server_is_welcomed_once_where_that_is_allowed(discord, bot):
    silent = [*joined(discord, ago=timedelta(days=3)), *joined(discord, closed=(0, 1, 2))]
    greeted = []
    for place, terms in ((2, {"greets_in": 2}), (1, {"greets_in": 2, "closed": (0, 2)})):
        channels = joined(discord, **terms)
        guild = channels[0].guild
        guild.dispatch("GUILD_CREATE", guild.payload())
        greeted.append(channels.pop(place))
        silent += channels
        await greeted[-1].wait_for("/help")
    card = await discord.user("Ann").slash(silent[0], "help")
    assert [[message.text for message in channel.messages] for channel in greeted] == [[card.text]] * 2
    assert not any(channel.messages for channel in silent)


async def test_the_status_line_names_help(discord, bot):
    assert "/help" in discord.gateway.identifies[-1]["presence"]["game"]["state"]
