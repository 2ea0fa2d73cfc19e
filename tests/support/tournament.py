"""Tournaments at the local table."""

from bot.services.tournaments import loaded_tournament
from bot.services.transaction import Place
from bot.store import queries
from engine.tournament.standings import standings


async def read(app, place):
    async with app.database.read() as sql:
        event = await loaded_tournament.load(sql, await loaded_tournament.find(sql, place))
        return event, await queries.tournaments.tables(sql, event.id)


class Cup:
    """`org` runs it in channel 1."""

    def __init__(self, local):
        self.local = local

    async def open(self, options="", players="a b"):
        await self.local.do(f"org: /tournament create name:Cup {options}")
        for name in players.split():
            await self.local.do(f"{name}: /tournament join")

    async def start(self, options="", players="a b"):
        """Returns the names at the first table, and goes there."""
        await self.open(options, players)
        await self.local.do("org: /tournament start")
        return await self.visit()

    async def visit(self, table=0):
        event, rows = await read(self.local.app, Place(1, 1))
        match = event.state.rounds[-1].matches[table]
        self.local.channel_id = rows[match.id].thread_id
        return [event.names[entrant] for entrant in match.players]

    async def state(self):
        return (await read(self.local.app, Place(1, 1)))[0].state

    async def tables(self):
        """The names at each unfinished table."""
        event, _ = await read(self.local.app, Place(1, 1))
        return [[event.names[entrant] for entrant in match.players] for match in event.state.unfinished]

    async def finish(self):
        """The organiser gives each game of the round to its first player. Returns what the last ruling showed."""
        self.local.channel_id = 1
        for winner, _ in await self.tables():
            shown = await self.local.do(f"org: /tournament report player:{winner} result:win")
        return shown

    async def points(self):
        event, _ = await read(self.local.app, Place(1, 1))
        return {event.names[row.entrant]: row.points for row in standings(event.state)}

    async def refused(self, line):
        before, text = await self.state(), await self.local.refused(line)
        assert await self.state() == before
        return text

    async def reach_activation(self):
        """Returns who is to act, and the opponent."""
        await self.local.do("!skip")
        table = await self.local.game()
        seat = table.game.waiting[0]
        return table.players[seat].name, table.players[1 - seat].name
