"""A tournament in a server that speaks Japanese."""

from bot.services.transaction import Place
from tests.support import tournament
from tests.support.simulated_discord import simulated, words_of


@simulated
async def test_it_is_shown_in_japanese_but_stored_and_exported_in_english(server):
    ann, bob, cat = server.ann, server.bob, server.cat
    app, guild_id = server.client.app, server.client.get_channel(server.channel.id).guild.id
    app.languages.changed(guild_id, await app.languages.prepare("ja"))
    settings = "進行＝手動、タイブレーク＝直接対決、VP、window=12時間"
    await ann.slash(
        "tournament create", name="Cup", mode="elsewhere", scenarios="大鉱脈", deadline="3日", settings=settings
    )
    poster = server.last()
    for player in (bob, cat):
        await player.press(poster, "参加")
    await ann.press(poster, "開始")
    await ann.slash("tournament settings", setting="進行", value="自動")
    await ann.slash("tournament report", player=bob, result="both-lose")
    assert any("両者敗北（審判の裁定）" in words_of(message) for message in server.posts())

    state = (await tournament.read(app, Place(0, server.channel.id)))[0].state
    assert state.model_dump_json().isascii()
    assert (state.terms.scenarios, state.terms.tie_breaks) == (["Motherlode"], ["head-to-head", "vp", "seed"])
    files = (await ann.slash("tournament export")).attachments
    exported = "".join([(await file.read()).decode("utf-8-sig") for file in files])
    assert exported.isascii() and ",both lose," in exported and "set advance to auto" in exported
