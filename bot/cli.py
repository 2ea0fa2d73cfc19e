"""The `referee` command."""

import argparse
import asyncio
import io
import os
import re
import sys
import tempfile
from pathlib import Path

from bot import __version__
from bot.config import Config, SetupError, sqlite_url

_LARGEST_EXPORT = 100 << 20


def main(argv: list[str] | None = None) -> int:
    arguments = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        with asyncio.Runner(loop_factory=lambda: _new_loop(arguments)) as runner:
            status: int = runner.run(arguments.run(arguments))
    except SetupError as error:
        print(f"referee: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        return 141
    return status


def _new_loop(arguments: argparse.Namespace) -> asyncio.AbstractEventLoop:
    """Only the Discord bot is busy enough to gain from uvloop, which Windows lacks."""
    if sys.platform != "win32" and arguments.run is _run and Config.read().discord_token:
        import uvloop

        return uvloop.new_event_loop()
    return asyncio.new_event_loop()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="referee", description="An unofficial referee for tabletop games.")
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    run = commands.add_parser("run", help="run the Discord bot")
    run.add_argument("--or-play", action="store_true", help="open the local table if no token is set")
    run.set_defaults(run=_run, script=None, json=False, out=None)

    play = commands.add_parser("play", help="play in the terminal, with no token")
    play.add_argument("script", type=Path, nargs="?", help="a script to play; leave out for a hot seat")
    play.add_argument("--json", action="store_true", help="print one JSON object for each line")
    play.add_argument("--out", type=Path, metavar="DIR", help="where to save pictures and exports")
    play.set_defaults(run=_play, or_play=False)

    rule = commands.add_parser("rule", help="look up a rule, command, maneuver or enemy")
    rule.add_argument("query", nargs="+", help="a name or a question")
    rule.set_defaults(run=_look_up)

    timing = commands.add_parser("timing", help="say whether one command may answer another, and what resolves first")
    timing.add_argument("command", nargs="?")
    timing.add_argument("response", nargs="*")
    timing.add_argument("--edition", help="VoidSiege: current or rulebook")
    timing.set_defaults(run=_look_up, query=None)
    for lookup in (rule, timing):
        lookup.add_argument("--ruleset", help="voidsiege or nechronica")

    for each in (run, play, rule, timing):
        each.add_argument("--language", default="en", help="the language of the terminal: en or ja")

    verify = commands.add_parser("verify", help="check a log from /game export")
    verify.add_argument("file", type=Path)
    verify.set_defaults(run=_verify)

    doctor = commands.add_parser("doctor", help="check the settings, the database and overdue work")
    doctor.add_argument(
        "--live",
        type=_channel_id,
        metavar="CHANNEL",
        help="also log in to Discord, and try a post, an edit and a thread in this channel (its link or id)",
    )
    doctor.set_defaults(run=_operate, chore=None)

    db = commands.add_parser("db", help="back up, restore, create or move the database in DATABASE_URL")
    db.set_defaults(run=_operate)
    chores = db.add_subparsers(required=True, dest="chore", metavar="COMMAND")
    chores.add_parser("backup", help="write a backup; the bot may be running").add_argument(
        "file", type=Path, nargs="?"
    )
    chores.add_parser("create", help="start afresh with an empty database, though there are backups")
    chores.add_parser("restore", help="go back to a backup; stop the bot first").add_argument("file", type=Path)
    chores.add_parser("copy", help="copy everything to an empty database; stop the bot first").add_argument("url")
    return parser


def _channel_id(given: str) -> int:
    found = re.fullmatch(r"(?:https://[\w.]+/channels/[0-9]+/|<#)?([0-9]{1,19})[>/]?", given.strip())
    if not found:
        raise argparse.ArgumentTypeError("give the channel's id or its link (right-click the channel, then Copy Link)")
    return int(found[1])


# Each command imports its own front end, so that the others start quickly.


async def _run(arguments: argparse.Namespace) -> int:
    config = Config.read()
    if config.discord_token is None:
        if arguments.or_play:
            return await _play(arguments)
        raise SetupError("DISCORD_TOKEN is not set. Put it in the environment or in .env, or try `referee play`.")
    from bot import admin_commands

    return await admin_commands.run(config)


async def _operate(arguments: argparse.Namespace) -> int:
    from bot import admin_commands

    commands = {
        "backup": admin_commands.backup,
        "restore": admin_commands.restore,
        "copy": admin_commands.copy,
        "create": admin_commands.create,
    }
    return await commands.get(arguments.chore, admin_commands.examine)(Config.read(), arguments)


async def _play(arguments: argparse.Namespace) -> int:
    from bot.terminal import script
    from bot.terminal.local_table import LocalTable
    from bot.terminal.screen import Screen
    from engine.common.language import speaking

    language = _language(arguments)
    path: Path | None = arguments.script
    interactive = path is None and sys.stdin.isatty() and not arguments.json
    try:
        source = path.read_text(encoding="utf-8-sig").split("\n") if path else sys.stdin
    except (OSError, UnicodeDecodeError) as error:
        raise SetupError(f"Cannot read {path}: {getattr(error, 'strerror', 'it is not UTF-8 text')}") from None
    with tempfile.TemporaryDirectory(prefix="referee-") as scratch, speaking(language):
        screen = Screen(
            arguments.out, coloured=sys.stdout.isatty() and not arguments.json and not os.getenv("NO_COLOR")
        )
        table = LocalTable(sqlite_url(Path(scratch) / "table.db"), path.parent if path else Path(), screen)
        await table.open()
        try:
            await table.start_in(language)
            if interactive:
                from bot.terminal import first_game, hot_seat

                return await (first_game.play(table) if arguments.or_play else hot_seat.play(table))
            return await script.play(table, source, arguments.json)
        finally:
            await table.close()


def _language(arguments: argparse.Namespace) -> str:
    from engine.common.language import languages

    language: str = arguments.language
    if language not in languages():
        raise SetupError(f"There is no language “{language}”. Choose from: {', '.join(languages())}.")
    return language


async def _verify(arguments: argparse.Namespace) -> int:
    from engine import Refusal
    from engine.log import verify
    from rules import RULESETS

    try:
        if arguments.file.stat().st_size > _LARGEST_EXPORT:
            raise SetupError(f"{arguments.file} is over {_LARGEST_EXPORT >> 20} MB, which no export is.")
        print("\n".join(verify.verify(verify.read(arguments.file.read_bytes()), RULESETS)))
    except OSError as error:
        raise SetupError(f"Cannot read {arguments.file}: {error.strerror}") from None
    except (Refusal, verify.Tampered) as fault:
        print(fault)
        return 1
    return 0


async def _look_up(arguments: argparse.Namespace) -> int:
    from engine.common.language import speaking

    with speaking(_language(arguments)):
        return _print_answer(arguments)


def _print_answer(arguments: argparse.Namespace) -> int:
    from bot.formatting import plain
    from bot.services.lookup import answers, timing_questions, verdicts
    from bot.services.lookup.translations import worded
    from engine import Refusal
    from engine.common.language import commas, tr
    from engine.common.markup import tidy
    from engine.common.names import match
    from rules import RULESETS

    try:
        game = match(arguments.ruleset, RULESETS, tr("game")) if arguments.ruleset else None
        if arguments.query is None:
            print(
                plain(
                    answers.timing(
                        arguments.command, ",".join(arguments.response) or None, game, None, arguments.edition
                    )
                )
            )
            return 0
    except Refusal as refusal:
        raise SetupError(refusal.reason) from None
    query = tidy(" ".join(arguments.query))[:500]
    found = answers.index(query).find(query, game, only=bool(game))
    if verdict := verdicts.decide(query, game, None):
        print(plain(verdicts.explain(verdict)))
        return 0
    print(plain(answers.explain(query, found, game)))
    if others := answers.related(found):
        print(tr("See also: {titles}.", titles=commas(worded(each).title for each in others)))
    for exchange in timing_questions.exchanges(query, game)[:1] if found.shown else []:
        print(f"\n{plain(answers.timing(exchange.command, exchange.response, exchange.game, exchange.game, None))}")
    return 0 if found.shown else 1
