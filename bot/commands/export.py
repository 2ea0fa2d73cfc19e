"""/game export: a game's log and its battle report."""

from datetime import UTC, datetime
from typing import Any

from pydantic import Field

from bot import formatting
from bot.commands import visible_games
from bot.commands.framework import Call, Command, Options
from bot.messages import MENU_ITEMS, File, Item, Message, Press, menus
from bot.services.games import battle_report, loading
from bot.services.games.loaded_game import LoadedGame
from bot.services.workers import pool
from bot.store import queries
from bot.store.queries.past_games import Finished
from engine.common.language import later, sentences, tr
from engine.common.stored import Seat
from engine.explain.narration import story
from engine.log.export import export
from rules import RULESETS


class Which(Options):
    game: int | None = Field(
        None, ge=1, description=later("Its number in /game list; leave out for this channel's game")
    )


async def export_(call: Call, options: Which) -> Message:
    loaded = await call.load_game() if options.game is None else await visible_games.numbered(call, options.game)
    async with call.app.database.read() as sql:
        stored = await loading.stored_log(sql, loaded)
        numbers = await queries.past_games.exchange_numbers(sql, loaded.id)
        finished = await queries.past_games.finished_in(sql, call.channel_id, MENU_ITEMS)
    message = await pool.run(pool.LONG, _export, loaded, stored, numbers, loaded.seat_of(call.user.id))
    others = [_item(each) for each in finished if each.id != loaded.id]
    message.controls = menus(tr("Export another game from this channel…"), Press(command="game export"), "game", others)
    return message


def _item(game: Finished) -> Item:
    day = datetime.fromtimestamp(game.moved_at, UTC)
    return Item(
        label=tr("Game {id}", id=game.id),
        value=str(game.id),
        note=f"{RULESETS[game.ruleset].title}, {day:%Y-%m-%d}",
    )


def _export(loaded: LoadedGame, stored: list[str], numbers: dict[int, int], asker: Seat | None) -> Message:
    entries = loading.parsed(stored)
    names = {seat: player.name for seat, player in loaded.players.items()}
    title = tr("{ruleset} battle report", ruleset=loaded.ruleset.title)
    report = "\n\n".join([title, story(loaded.ruleset, entries), loaded.ruleset.views.board(loaded.game.state)]) + "\n"
    exported = export(loaded.ruleset, loaded.game, entries, names, asker)
    files = [
        File(name=f"game-{loaded.id}.json", content=exported.model_dump_json().encode()),
        File(name=f"game-{loaded.id}.txt", content=formatting.plain(loaded.named(report)).encode()),
        File(name=f"game-{loaded.id}.html", content=battle_report.page(loaded, entries, numbers).encode()),
    ]
    held = "" if loaded.game.status == "over" else tr("The seed is withheld until the game is over.")
    if exported.withheld:
        held = tr("It leaves out the moves' details, since they would show another player's hidden units.")
    text = tr(
        "Here is game {id}: a battle report as a page and as text, and a log for `referee verify` to check.",
        id=loaded.id,
    )
    return Message(text=sentences(text, held), files=files)


COMMANDS: list[Command[Any]] = [Command("game export", later("Get the log and a battle report"), Which, export_)]
