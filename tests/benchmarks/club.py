"""How fast a large club's lists answer, alone and among other servers: python -m tests.benchmarks.club"""

import asyncio
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from bot.commands import dispatch
from bot.commands.framework import Call
from bot.config import sqlite_url
from bot.messages import User
from bot.services.app import App
from bot.services.games.recent import recent
from bot.services.transaction import Place
from bot.services.workers import interpreter
from bot.store.migrate import migrate
from tests.benchmarks import club_ladder
from tests.benchmarks.saving import Nowhere
from tests.support.scripted_games import starter_game

CLUB, HALL, MEMBERS = 1, 1, 200
FINISHED, OPEN, ELSEWHERE, SAMPLES = 10_000, 30, 100_000, 30
ASKER, STRANGER = User(id=1, name="Asker"), User(id=10**6, name="Stranger")
ASKED = {
    "/game list": {},
    "with player": {"player": ASKER},
    "with a player who has no games": {"player": STRANGER},
    "a page of the oldest finished games": {"stage": "over", "before": 100},
}


async def save_models(app):
    """Save a lobby, a running game and a finished one, as games 1 to 3."""
    await dispatch.run(Call(app, ASKER, CLUB, 11), "game new", {"ruleset": "voidsiege"})
    script = starter_game("voidsiege", 2, 20)
    for channel in (12, 13):
        await script.save(app, Place(CLUB, channel), [ASKER.id, 2], played=20)
    assert (await dispatch.run(Call(app, ASKER, CLUB, 13), "game concede", {})).ok
    await app.sender.idle()


def copy(file, model, count, guild, **changes):
    """Copy a game's rows, each time into a thread of its own. `guild` gives a copy's server from its id."""
    with closing(sqlite3.connect(file)) as database, database:
        database.row_factory = sqlite3.Row

        def insert(table, key, own):
            for row in database.execute(f"SELECT * FROM {table} WHERE {key} = ?", [model]).fetchall():
                copies = ([*(dict(row) | own(number, row)).values()] for number in numbers)
                database.executemany(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", copies)

        def game(number, row):
            place = {"guild_id": guild(number), "channel_id": 100 + number, "open_in": row["open_in"] and 100 + number}
            return {"id": number, **place, **changes}

        first = database.execute("SELECT max(id) + 1 FROM games").fetchone()[0]
        numbers = range(first, first + count)
        insert("games", "id", game)
        insert("seats", "game_id", lambda n, row: {"game_id": n, "user_id": 1 + (n + row["seat"]) % MEMBERS})
        insert("deadlines", "game_id", lambda n, row: {"id": None, "game_id": n, "guild_id": guild(n)})


async def sees_all(channel_id):
    return True


async def milliseconds(app, args):
    times, worked = [], time.process_time()
    for _ in range(SAMPLES):
        recent.__init__()  # Every game is parsed afresh.
        began = time.perf_counter()
        result = await dispatch.run(Call(app, ASKER, CLUB, HALL, may_see=sees_all), "game list", args)
        times.append(1000 * (time.perf_counter() - began))
        assert result.ok and ("Finished" in result.response.text) == (args.get("player") != STRANGER)
    return times, 1000 * (time.process_time() - worked) / SAMPLES


async def report(app, title):
    print(title)
    for name, args in ASKED.items():
        times, worked = await milliseconds(app, args)
        print(f"  {name}: median {median(times):.0f} ms, slowest {max(times):.0f} ms, processor {worked:.0f} ms")


async def game_list(folder):
    file = folder / "club.db"
    await migrate(sqlite_url(file))
    app = App(sqlite_url(file), Nowhere(), time.time)
    await save_models(app)
    interpreter.settle()
    for model, count in ((3, FINISHED), (2, OPEN), (1, OPEN)):
        copy(file, model, count, lambda number: CLUB)
    await report(app, f"A server with {FINISHED:,} finished games")
    for model, count in ((3, ELSEWHERE * 9 // 10), (2, ELSEWHERE // 10)):
        copy(file, model, count, lambda number: 2 + number % 1000, snapshot="")
    await report(app, f"The same, with {ELSEWHERE:,} later games of the same players in 1,000 other servers")
    await app.close()


async def main():
    with tempfile.TemporaryDirectory() as folder:
        await game_list(Path(folder))
    await club_ladder.main()


if __name__ == "__main__":
    asyncio.run(main())
