"""A thousand windows fall due at once, while others play: python -m tests.benchmarks.burst"""

import asyncio
import time
from collections import Counter

from tests.benchmarks.load import drained, running, spread, traffic
from tests.support.live_game import rows

GAMES, WINDOWS, RATE = 10_000, 1000, 10


async def measure():
    lapsing = {}

    def prepare(bot, tables):
        """A start gives every short clock its full 15 seconds back, so these all end at one instant."""
        lapsing.update((table.id, table) for table in [each for each in tables if each.in_window][:WINDOWS])
        now = time.time()
        short = "json_set(detail, '$.allowance', 15, '$.started', ?1, '$.deadline', ?1 + 1, '$.remind_at', NULL)"
        rows(bot, f"UPDATE deadlines SET due = ?1 + 1, detail = {short} WHERE game_id IN {(*lapsing,)}", now)

    async with running(GAMES, prepare) as (discord, bot, tables):
        await bot.wait_for_output("Backed up", 120)
        [(due, count)] = rows(bot, "SELECT due, count(*) FROM deadlines GROUP BY due ORDER BY due LIMIT 1")
        assert count == WINDOWS and due > time.time() + 1
        await asyncio.sleep(due - time.time() - 1)
        marks, first = {}, len(discord.requests)
        others = [table for table in tables if table.id not in lapsing]
        live = asyncio.create_task(traffic(others, RATE, lambda: "posted" not in marks))

        while rows(bot, "SELECT 1 FROM deadlines WHERE due <= ? LIMIT 1", due):
            await asyncio.sleep(0.1)
        marks["committed"] = time.time() - due
        await drained(bot, f"urgent AND game_id IN {(*lapsing,)}")
        marks["posted"] = time.time() - due
        times = await live
        await drained(bot)

        [(lapsed,)] = rows(bot, "SELECT count(*) FROM log WHERE entry ->> '$.action.origin' = 'timeout'")
        channels = {str(table.channel.id) for table in lapsing.values()}
        made = [request.method for request in discord.requests[first:] if request.path.split("/")[2] in channels]
        early = made[: len(made) - made[::-1].index("POST")].count("PATCH")
        print(
            f"{lapsed:,} windows: {', '.join(f'{mark} in {seconds:.1f} s' for mark, seconds in marks.items())}; "
            f"requests {dict(Counter(made))}, of which {early} edits before the last post; "
            f"{len(times)} live interactions: {spread(times)}",
            flush=True,
        )


def main():
    asyncio.run(measure())


if __name__ == "__main__":
    main()
