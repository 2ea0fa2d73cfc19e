"""Cutting a shard off from the gateway, with its players' deadlines set to fall while they cannot answer."""

import asyncio
import time
from collections import Counter

from tests.support.live_game import eventually, rows

PATIENCE = 30
_LONG_ENOUGH = 1.2
"""The bot gives nothing back for an outage of under a second."""


class Outages:
    def __init__(self, soak):
        self.soak, self.bot, self.gateway = soak, soak.bot, soak.discord.gateway
        self.shard = None
        """The one that is cut off."""
        self.counts = Counter()
        self._clocks = []

    def cuts_off(self, guild_id):
        return (guild_id >> 22) % self.soak.discord.shard_count == self.shard

    async def begin(self, shard):
        await eventually(lambda: not self._noted(), "The last downtime was never made up", PATIENCE)
        self.shard = shard
        await self.gateway.begin_outage(shard)
        await eventually(self._noted, "The outage was not noted", PATIENCE)
        self._shorten_clocks()
        await asyncio.sleep(_LONG_ENOUGH)

    async def end(self, how):
        """It ends in a "resume", a "fresh identify" or a "restart". Players come back once their clocks are checked."""
        await self.gateway.end_outage(self.shard, resume=how == "resume")
        await eventually(lambda: not self._noted(), "The outage was never made up", PATIENCE)
        for clock in self._clocks:
            self._check_and_restore(clock)
        self.counts[f"outages ended by a {how}"] += 1
        self.shard = None

    def _noted(self):
        return rows(self.bot, "SELECT 1 FROM facts WHERE name LIKE 'down:%'")

    def _shorten_clocks(self):
        """The bot does not know of the new times, but it looks at its deadlines whenever a shard comes or goes."""
        silent = {players.silent[:2] for players in self.soak.tables if players.silent}
        query = """SELECT deadlines.*, entries FROM deadlines JOIN games ON games.id = game_id
            WHERE kind = 'wait' AND detail ->> 'deadline' > 1"""
        running = [row for row in rows(self.bot, query) if self.cuts_off(row["guild_id"])]
        self._clocks = [row for row in running if (row["game_id"], row["subject"]) not in silent]
        soon = "due = ?1, detail = json_set(detail, '$.deadline', ?1, '$.remind_at', NULL)"
        ids = ", ".join(str(clock["id"]) for clock in self._clocks)
        rows(self.bot, f"UPDATE deadlines SET {soon} WHERE id IN ({ids})", time.time() + 0.1)

    def _check_and_restore(self, clock):
        game_id, seat = clock["game_id"], clock["subject"]
        found = rows(self.bot, "SELECT detail ->> 'deadline' FROM deadlines WHERE id = ?", clock["id"])
        lapses = """SELECT 1 FROM log WHERE game_id = ? AND number > ?
            AND entry ->> '$.action.origin' = 'timeout' AND entry ->> '$.action.seat' = ?"""
        assert not rows(self.bot, lapses, game_id, clock["entries"], seat), f"game {game_id} timed out in an outage"
        # The row is gone if a move was already on its way.
        for (deadline,) in found:
            assert (deadline or 0) > time.time(), f"game {game_id} got no time back after an outage"
            self.counts["clocks that outlasted an outage"] += 1
        # The minute that it has been given could run out in earnest.
        rows(
            self.bot,
            "UPDATE deadlines SET due = ?, detail = ? WHERE id = ?",
            clock["due"],
            clock["detail"],
            clock["id"],
        )
