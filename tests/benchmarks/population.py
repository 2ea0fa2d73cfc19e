"""Many open games, quickly: a few are played for real, and their rows are copied."""

import time
from dataclasses import dataclass

from bot.config import sqlite_url
from bot.services.app import App
from bot.services.transaction import Place
from tests.benchmarks.saving import Nowhere
from tests.support.live_game import connect
from tests.support.scripted_games import starter_game

PER_GUILD, AHEAD = 10, 12


@dataclass
class OpenGame:
    id: int
    channel: object
    users: list
    moves: list
    in_window: bool


async def populate(discord, bot, count):
    """Two in three are VoidSiege. They stand from 0 to 11 moves in, with their prompts and boards posted."""
    scripts = [starter_game("voidsiege", 2, 2 * AHEAD)] * 2 + [starter_game("nechronica", 3, 2 * AHEAD)]
    stages = [(script, played) for played in range(AHEAD) for script in scripts]
    app = App(sqlite_url(bot.database), Nowhere(), time.time)
    models = [await script.save(app, Place(0, n + 1), range(3), played) for n, (script, played) in enumerate(stages)]
    await app.sender.idle()
    await app.close()

    games, guilds = [], [discord.guild() for _ in range(count // PER_GUILD)]
    with connect(bot) as database:
        database.execute("PRAGMA foreign_keys=1")
        database.execute("BEGIN")
        for number in range(count):
            model, (script, played) = models[number % len(models)], stages[number % len(stages)]
            channel, users = guilds[number // PER_GUILD].channel(), [discord.user("Player") for _ in model.players]
            in_window = model.game.prompt.kind != "action" and len(model.game.waiting) == 1
            games.append(OpenGame(1000 + number, channel, users, script.moves[played:], in_window))
            _copy(database, model, games[-1])
        database.execute("DELETE FROM games WHERE guild_id = 0")
        database.execute("DELETE FROM anchors WHERE guild_id = 0")
        database.execute("COMMIT")
    for backup in bot.folder.glob("*-backups/*"):
        backup.unlink()
    return games


def _copy(database, model, game):
    own = {
        "game_id": game.id,
        "guild_id": game.channel.guild.id,
        "channel_id": game.channel.id,
        "open_in": game.channel.id,
    }

    def copy(table, where, changes=lambda row: {}):
        for row in database.execute(f"SELECT * FROM {table} WHERE {where}").fetchall():
            values = (own | changes(row)).get
            places = ", ".join("?" * len(row))
            database.execute(f"INSERT INTO {table} VALUES ({places})", [values(k, v) for k, v in dict(row).items()])

    copy("games", f"id = {model.id}", lambda row: {"id": game.id})
    copy("seats", f"game_id = {model.id}", lambda row: {"user_id": game.users[row["seat"]].id})
    copy("log", f"game_id = {model.id}")
    copy("checkpoints", f"game_id = {model.id}")
    copy("deadlines", f"game_id = {model.id}", lambda row: {"id": None})
    posted = lambda row: {"message_id": game.channel.send({"content": row["name"]}, {}).id}  # noqa: E731
    copy("anchors", f"channel_id = {model.place.channel_id}", posted)
