"""Whose language an interaction is answered in, through the real process."""

from datetime import UTC, datetime

import pytest

from tests.bot.services.test_languages import is_japanese

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]
MANAGE_MESSAGES = 1 << 13


async def test_a_server_has_its_own_language_and_elsewhere_the_client_decides(discord, bot):
    english, japanese = discord.channel(), discord.guild().channel()
    japanese.guild.locale = "ja"
    ann, aoi = discord.user("Ann"), discord.user("Aoi", locale="ja")

    async def answers_in_japanese(user, channel):
        return is_japanese((await user.slash(channel, "me set")).text)

    assert await answers_in_japanese(ann, japanese) and not await answers_in_japanese(aoi, english)
    assert await answers_in_japanese(aoi, aoi.dm) and not await answers_in_japanese(ann, ann.dm)
    ann.own_install = aoi.own_install = True
    assert await answers_in_japanese(aoi, english) and not await answers_in_japanese(ann, japanese)


async def test_a_moderator_changes_the_language_of_posts_and_suggestions(discord, bot):
    channel, ann = discord.guild().channel(), discord.user("Ann")
    assert "Only a moderator" in (await ann.slash(channel, "server", language="ja")).text
    ann.permissions |= MANAGE_MESSAGES
    assert "日本語にしました" in (await ann.slash(channel, "server", language="ja")).text
    await ann.slash(channel, "game new", ruleset="voidsiege")
    await channel.wait_for("ロビー")
    assert "現在" in str((await ann.autocomplete(channel, "game settings", "setting")).choices)


async def test_a_japanese_server_is_welcomed_in_japanese(discord, bot):
    guild = discord.guild()
    guild.remove_bot()
    channel, guild.locale, guild.joined_at = guild.channel(), "ja", datetime.now(UTC).isoformat()
    guild.add_bot()
    await channel.wait_for("/help")
    assert is_japanese(channel.messages[0].text)


async def test_every_description_is_synced_in_japanese_and_no_name_is(discord, bot):
    def described(nodes):
        for node in nodes:
            yield node
            yield from described(node.get("options", []))

    nodes = list(described(discord.tree.commands))
    assert not [node["name"] for node in nodes if node.get("name_localizations")]
    translated = {node["description"]: node.get("description_localizations", {}).get("ja", "") for node in nodes}
    assert [english for english, text in translated.items() if not 0 < len(text) <= 100 or text.endswith("…")] == []
    choices = {choice["value"]: choice for node in nodes for choice in node.get("choices", [])}
    assert choices["swiss"]["name_localizations"] == {"ja": "スイス式"}
    assert choices["ja"]["name"] == "日本語"
