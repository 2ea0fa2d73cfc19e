"""Opening a round, or a casual game's thread, against the loopback Discord, with crashes and refusals."""

import pytest
import pytest_asyncio

from bot.services.tournaments import open_tables
from tests.support.fake_discord import BotProcess, FakeDiscord
from tests.support.fake_discord.limits import Allowance
from tests.support.live_game import eventually, rows

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]
BEGINS = "VoidSiege begins"


class Event:
    def __init__(self, discord, bot):
        self.discord, self.bot, self.channel, self.organiser = discord, bot, discord.channel(), discord.user("Org")
        self.players = [discord.user(f"P{number}") for number in range(4)]
        self.new_thread = f"POST /channels/{self.channel.id}/messages/*/threads"

    async def start(self):
        await self.organiser.slash(self.channel, "tournament create", name="Cup")
        for player in self.players:
            await player.slash(self.channel, "tournament join")
        await self.organiser.slash(self.channel, "tournament start")

    async def opened(self):
        """The two threads, once it is checked that there is one game and one start in each."""

        def threads():
            return [thread for thread in self.channel.threads if not thread.deleted]

        await eventually(lambda: len(threads()) >= 2, "The tables did not open")
        for thread in threads():
            await thread.wait_for(lambda message: "Place" in message.buttons)
            assert len(rows(self.bot, "SELECT id FROM games WHERE channel_id = ?", thread.id)) == 1
        assert len(threads()) == 2
        assert set().union(*(thread.messages[0].pings for thread in threads())) == {each.id for each in self.players}
        return threads()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def new_event():
    async with FakeDiscord() as discord, BotProcess(discord, "run") as bot:
        yield lambda: Event(discord, bot)


async def test_a_kill_at_any_step_of_opening_loses_no_table_and_doubles_none(new_event):
    def pairing(request):
        return "table 2" in request.body["content"]

    events = []
    for stored in (False, True):
        for step in ("pairing", "thread"):
            event = new_event()
            route = event.new_thread if step == "thread" else f"POST /channels/{event.channel.id}/messages"
            held = event.discord.faults.hold(route, stored=stored, where=pairing if step == "pairing" else None)
            await event.start()
            await held.reached()
            events.append(event)
    await event.bot.restart()
    for event in events:
        threads = await event.opened()
        assert [sum(BEGINS in message.text for message in thread.messages) for thread in threads] == [1, 1]
        assert sum("Round 1, table" in message.text for message in event.channel.messages) == 2


async def test_a_kill_at_any_step_of_a_challenge_leaves_one_line_one_thread_and_one_lobby(new_event):
    events = []
    for stored in (False, True):
        for step in ("line", "thread"):
            event = new_event()
            route = event.new_thread if step == "thread" else f"POST /channels/{event.channel.id}/messages"
            held = event.discord.faults.hold(route, stored=stored)
            challenger, challenged = event.players[:2]
            await challenger.slash(event.channel, "game new", ruleset="voidsiege", against=challenged, thread=True)
            await held.reached()
            events.append(event)
    await event.bot.restart()
    for event in events:
        await eventually(lambda channel=event.channel: channel.threads, "The thread did not open")
        (thread,) = event.channel.threads
        lobby = await thread.wait_for(lambda message: "Accept" in message.buttons)
        assert lobby.pings == {each.id for each in event.players[:2]}
        assert sum("has challenged" in message.text for message in event.channel.messages) == 1
        assert len(rows(event.bot, "SELECT id FROM games WHERE opened_in = ?", event.channel.id)) == 1


@pytest.mark.parametrize(("status", "code", "stored"), [(403, 50013, False), (503, 0, True), (400, 160006, False)])
async def test_a_thread_that_cannot_be_made_is_reported_and_retried(new_event, status, code, stored):
    event = new_event()
    event.discord.faults.fail(event.new_thread, status, code, stored=stored)
    await event.start()
    report = await event.channel.wait_for("could not open a thread")
    assert report.pings == {event.organiser.id}
    await event.organiser.press(report, "Try again now")
    await event.opened()


async def test_a_deleted_thread_is_made_again_with_its_game(new_event):
    event = new_event()
    await event.start()
    first, _ = await event.opened()
    [(game,)] = rows(event.bot, "SELECT id FROM games WHERE channel_id = ?", first.id)
    first.delete()
    _, again = await event.opened()
    assert [tuple(row) for row in rows(event.bot, "SELECT channel_id FROM games WHERE id = ?", game)] == [(again.id,)]


async def test_a_long_rate_limit_on_threads_is_announced_and_waited_out(new_event):
    event = new_event()
    event.channel.thread_allowance = Allowance(1, seconds=250)
    await event.start()
    await event.channel.wait_for("The remaining tables open")
    await event.organiser.slash(event.channel, "tournament judge", user=event.discord.user("J"))
    await event.channel.wait_for("J is a judge")
    assert len(event.channel.threads) == 1
    await event.bot.kill()
    event.channel.thread_allowance = Allowance(50, seconds=250)
    rows(event.bot, "UPDATE deadlines SET due = 1 WHERE kind = ?", open_tables.WAIT)
    await event.bot.start()
    await event.opened()
    assert sum("Round 1, table" in message.text for message in event.channel.messages) == 2
