"""Whole events through discord.py."""

import pytest

from engine.common.durations import DAY
from engine.tournament.standings import standings
from tests.support.simulated_discord import simulated, words_of
from tests.support.steered_event import Open, steered_event


@pytest.mark.slow
@simulated
async def test_nine_players_with_byes_a_drop_a_dispute_a_restart_and_a_top_four(server):
    organiser, judge, players = server.ann, server.bob, [server.add_player(f"P{n}") for n in range(1, 10)]
    cup = Open(server, players)
    await organiser.slash("tournament create", name="Winter Open", rounds=3, cut=4, judge=judge)
    poster = server.last()
    for player in players:
        await player.press(poster, "Join")
    await organiser.press(poster, "Start")

    tables = await cup.tables()
    assert len(tables) == len(server.channel.threads) == 4
    for first, second in tables:
        assert set(map(int, server.sent(first.channel)[0]["allowed_mentions"]["users"])) == {first.id, second.id}
        assert (await server.game(first.channel)).status == "playing"
    claimant, objector = tables[0]
    await claimant.slash("tournament report", result="win")
    await objector.press(server.last(claimant.channel), "Dispute")
    assert set(server.pinged(claimant.channel)) == {organiser.id, judge.id}
    assert "awaits a judge" in words_of(await judge.slash("tournament status"))
    await judge.at(claimant.channel).slash("tournament report", player=objector, result="win", vp="4-1")
    await cup.concede()

    await server.restart()
    leaver = (await cup.tables())[-1][1]
    await leaver.slash("tournament drop")
    await cup.concede()
    await cup.concede()

    event, _ = await cup.read()
    league = [[match.players for match in each.matches] for each in event.state.rounds[:3]]
    byes = [pair[0] for pairs in league for pair in pairs if len(pair) == 1]
    games = [frozenset(pair) for pairs in league for pair in pairs if len(pair) == 2]
    assert (len(set(byes)), len(byes), len(set(games)), len(games)) == (2, 2, 12, 12)
    first, second, third, fourth = top = event.state.seeds
    assert [match.players for match in event.state.unfinished] == [[first, fourth], [second, third]]
    points = {row.entrant: row.points for row in standings(event.state) if row.rank}
    assert [points[each] for each in top] == sorted(points.values(), reverse=True)[:4]

    await cup.concede()
    await cup.concede()
    assert "wins **Winter Open**" in words_of(server.last())
    assert server.pinged() == event.ids([first])
    assert len(server.channel.threads) == 15
    shown = await leaver.at(server.channel).slash("tournament standings")
    assert "8 players" in words_of(shown) and "dropped" in words_of(shown)
    assert [file.filename for file in shown.attachments] == ["bracket.png"]
    assert len((await organiser.slash("tournament export")).attachments) == 3


@simulated
async def test_downtime_is_added_to_the_time_to_dispute(server):
    cup = Open(server, [server.bob, server.cat])
    await server.ann.slash("tournament create", name="Cup", mode="elsewhere")
    for player in cup.players.values():
        await player.slash("tournament join")
    await server.ann.slash("tournament start")
    await server.bob.slash("tournament report", result="win")
    await server.restart(down_for=20 * DAY)
    await server.advance_time(DAY)
    assert len(await cup.tables()) == 1
    await server.advance_time(DAY + 60)
    assert server.pinged() == [server.bob.id] and "wins" in words_of(server.last())


@simulated
async def test_a_tournament_needs_a_channel_where_threads_can_be_made(server):
    barred = server.ann.at(server.add_channel("barred", create_public_threads=False))
    assert "Create Public Threads" in words_of(await barred.slash("tournament create", name="Cup"))
    inside = server.ann.at(await server.add_thread("inside"))
    assert "ordinary text channel" in words_of(await inside.slash("tournament create", name="Cup"))


@simulated
async def test_an_organiser_steers_an_event(server):
    await steered_event(server)
