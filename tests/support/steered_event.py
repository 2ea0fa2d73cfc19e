"""Events through discord.py."""

from bot.services.transaction import Place
from engine.common.durations import DAY
from tests.support import tournament
from tests.support.simulated_discord import words_of


class Open:
    def __init__(self, server, players):
        self.server, self.players = server, {player.id: player for player in players}

    async def read(self):
        return await tournament.read(self.server.client.app, Place(0, self.server.channel.id))

    async def tables(self):
        """Each unfinished table's two players, in its thread."""
        event, rows = await self.read()
        threads = {thread.id: thread for thread in self.server.channel.threads}
        return [
            [self.players[user].at(threads[rows[match.id].thread_id]) for user in event.ids(match.players)]
            for match in event.state.unfinished
        ]

    async def concede(self):
        for _, lower in await self.tables():
            await lower.slash("game concede")


async def nothing(name):
    pass


async def steered_event(server, look=nothing):
    """A guest, a no-show, an extension, a held round, a correction that reseeds the cut, and a restart."""
    organiser = server.ann
    players = [server.add_player(name) for name in ("Мария", "김민준", "Zoë 🎲", "アリス", "Dev")]
    cup = Open(server, players)

    async def rule(entrant, result, **more):
        name = (await cup.read())[0].names[entrant]
        assert "on the record" in words_of(await organiser.slash("tournament report", name=name, result=result, **more))

    async def state():
        return (await cup.read())[0].state

    await organiser.slash("tournament create", name="Winter Open", mode="elsewhere", rounds=2, cut=4)
    poster = server.last()
    for player in players:
        await player.press(poster, "Join")
    await organiser.slash("tournament add", name="Old Tom")
    await organiser.press(poster, "Start")
    await organiser.slash("tournament settings", setting="advance", value="manual")

    event, _ = await cup.read()
    (guest,) = event.state.guests
    (with_guest,) = event.state.matches_of(guest)
    second, third = (match for match in event.state.unfinished if match != with_guest)
    await cup.players[event.ids(with_guest.players)[0]].slash("tournament report", result="win", vp="9-1")
    assert "Only" in words_of(await players[0].slash("tournament extend", by="3d"))
    await organiser.slash("tournament extend", by="3d")
    await server.advance_time(15 * DAY)
    assert not any(match.referred for match in (await state()).unfinished)
    await rule(second.players[1], "no-show")
    dropped = next(message for message in server.posts() if "you have been dropped" in words_of(message))
    await cup.players[event.ids(second.players)[1]].press(dropped, "I'm still in")
    await rule(third.players[0], "win", vp="4-2")

    held = server.last()
    assert "standings after Round 1" in words_of(held) and server.pinged() == [organiser.id]
    await look("held")
    await server.restart()
    assert not (await state()).unfinished
    await organiser.press(held, "Release round 2")
    assert len((await state()).unfinished) == 3
    for match in (await state()).unfinished:
        await rule(match.players[0], "win", vp=f"{match.table + 2}-{match.table}")
    await organiser.slash("tournament next")
    await look("cut")

    seeded = await state()
    outsider, match = next(
        (entrant, match)
        for match in seeded.rounds[1].matches
        for entrant in match.players
        if entrant not in seeded.seeds
    )
    await rule(outsider, "win", round=2, vp="30-0")
    reseeded = await state()
    assert outsider in reseeded.seeds and len(reseeded.unfinished) == 2
    assert any("Semi-finals, paired again" in words_of(message) for message in server.posts())
    await look("reseeded")

    await organiser.slash("tournament settings", setting="advance", value="auto")
    while unfinished := (await state()).unfinished:
        await rule(unfinished[0].players[0], "win", vp="5-3")
    assert "🥇" in words_of(server.last())
    assert [file.filename for file in server.last().attachments] == ["bracket.png"]
    await look("end")
