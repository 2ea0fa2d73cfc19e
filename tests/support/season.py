"""A club's season through discord.py."""

from itertools import combinations

from engine.common.durations import DAY
from engine.tournament.standings import standings
from tests.support.simulated_discord import buttons, words_of
from tests.support.steered_event import Open, nothing

NAMES = ("Мария", "김민준", "Zoë 🎲", "アリス", "Dev", "Maximilian the Unready")


async def league(server, look=nothing):
    """Six players, out of order, across a restart and with a correction. Returns them, the champion first."""
    organiser, players = server.ann, [server.add_player(name) for name in NAMES]
    spring, name = Open(server, players), dict(zip(players, NAMES, strict=True))
    a, b, c, d, e, f = players

    def posted(words):
        return [message for message in server.posts() if words in words_of(message)]

    async def meet(asker, other):
        await asker.slash("tournament play", against=name[other])
        assert server.pinged() == [other.id]
        await other.press(server.last(), "I'm ready")
        return server.channel.threads[-1]

    async def report(winner, loser, vp):
        await winner.slash("tournament report", result="win", against=name[loser], vp=vp)
        await loser.press(server.last(), "Confirm")

    await organiser.slash("tournament create", name="Spring League", format="league", settings="no-show=off")
    poster = server.last()
    for player in players:
        await player.press(poster, "Join")
    await organiser.press(poster, "Start")
    (board,) = posted("Spring League: standings")
    first_picture = await board.attachments[0].read()
    assert not server.channel.threads
    await look("start")

    with_a, with_c = await meet(f, a), await meet(f, c)
    assert [(await server.game(thread)).status for thread in (with_a, with_c)] == ["playing", "playing"]
    assert not posted("is ready for your league game")
    await b.slash("tournament play", against=name[e])
    invitation = server.last()
    await look("invited")

    await server.restart()
    await e.press(invitation, "I'm ready")
    await e.at(server.channel.threads[-1]).slash("game concede")
    await f.at(with_c).slash("game concede")
    await report(d, a, "4-2")
    before = (await spring.read())[0].state
    for opponent in (e, b):
        refusal = await (b if opponent is e else e).slash("tournament play", against=name[opponent])
        assert "each pair meets once" in words_of(refusal)
    assert (await spring.read())[0].state == before and len(server.channel.threads) == 3
    await look("under-way")
    await f.at(with_a).slash("game concede")

    await server.advance_time(8 * DAY)
    assert len(posted("the only reminder")) == 1
    assert set(server.pinged()) == {player.id for player in players}
    await look("reminded")

    await organiser.slash("tournament report", player=a, against=name[d], result="win", vp="4-2", reason="Reversed.")
    played = ({a, f}, {c, f}, {b, e}, {a, d})
    for winner, loser in reversed(list(combinations(players, 2))):
        if {winner, loser} not in played:
            await report(winner, loser, "5-3")
    state = (await spring.read())[0].state
    assert state.status == "over" and [row.points for row in standings(state)] == [15, 12, 9, 6, 3, 0]
    assert "wins **Spring League**" in words_of(server.last()) and server.pinged() == [a.id]
    (current,) = posted("Spring League: standings")
    (picture,) = current.attachments
    assert current.id == board.id and "15 of 15" in words_of(current) and await picture.read() != first_picture
    await look("end")
    return players


async def challenge(server, winner, loser):
    """A rated game in a thread of its own, which is conceded after one move."""
    await winner.slash("game new", ruleset="voidsiege", against=loser, thread=True)
    thread = server.channel.threads[-1]
    winner, loser = winner.at(thread), loser.at(thread)
    await winner.slash("game settings", setting="rated", value="on")
    (lobby,) = (message for message in server.posts(thread) if "Accept" in buttons(message))
    assert "Rated: the result counts" in words_of(lobby)
    await loser.press(lobby, "Accept")
    for player in (winner, loser):
        await player.slash("roster starter")
    await winner.slash("game start", first=winner)
    await winner.slash("declare", command="Discard")
    await loser.slash("game concede")
