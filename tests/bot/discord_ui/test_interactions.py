"""Answers that Discord refuses, and what the asker may see, through the real process."""

import pytest

from tests.support.fake_discord import CALLBACK, EDIT_REPLY
from tests.support.fake_discord.channels import READ_HISTORY, VIEW
from tests.support.live_game import LiveGame, rows, writes_blocked

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]
MANAGE_THREADS = 1 << 34


@pytest.mark.parametrize(
    ("status", "code", "words"), [(413, 40005, "larger than"), (400, 200000, "filter"), (400, 50035, "would not take")]
)
async def test_a_refused_answer_is_explained_at_once_or_after_thinking(discord, bot, status, code, words):
    game = LiveGame(discord, bot)
    discord.faults.fail(CALLBACK, status, code, where=lambda request: request.body["type"] == 4)
    discord.faults.fail(EDIT_REPLY, status, code)
    assert words in (await game.ann.slash(game.channel, "help")).text
    discord.faults.clear()

    discord.faults.fail(EDIT_REPLY, status, code)
    with writes_blocked(bot):
        reply = await game.ann.slash(game.channel, "game new", ruleset="voidsiege").acknowledged()
        assert reply.message.loading
    assert words in (await reply).text and reply.ephemeral


async def test_a_file_over_the_limit_is_left_out_and_named(discord, bot):
    game = LiveGame(discord, bot)
    await game.start()
    sizes = {name: len(data) for name, data in (await game.ann.slash(game.channel, "game export")).files.items()}
    largest = max(sizes, key=sizes.get)
    game.channel.file_size_limit = sizes[largest] - 100
    reply = await game.ann.slash(game.channel, "game export")
    assert reply.files.keys() == sizes.keys() - {largest} and f"I left out {largest}" in reply.text


async def test_a_game_elsewhere_is_listed_and_exported_only_to_those_who_can_read_it_there(discord, bot):
    hall, room = discord.channel(), discord.channel()
    public, private = room.thread(), room.private_thread()
    private.mention_bot()
    for channel in (room, public, private):
        await LiveGame(discord, bot, channel).open_lobby()

    async def exports(user, channel):
        ((number,),) = rows(bot, "SELECT id FROM games WHERE channel_id = ?", channel.id)
        exported = bool((await user.slash(hall, "game export", game=number)).files)
        assert (f"<#{channel.id}>" in (await user.slash(hall, "game list")).text) == exported
        return exported

    async def seen_by(user):
        return [await exports(user, channel) for channel in (room, public, private)]

    anyone, member, moderator, barred, forgetful = map(discord.user, ("Al", "Mem", "Mod", "Bar", "Fay"))
    private.member_ids |= {member.id, barred.id}
    room.grant(moderator, MANAGE_THREADS)
    room.deny(barred, VIEW)
    room.deny(forgetful, READ_HISTORY)
    public.archive()
    assert await seen_by(anyone) == [True, True, False]
    assert await seen_by(member) == await seen_by(moderator) == [True, True, True]
    assert await seen_by(barred) == await seen_by(forgetful) == [False, False, False]
    public.delete(announce=False)
    assert not await exports(anyone, public)
