"""The operator's commands: `referee run`, `db` and `doctor`."""

import logging
import time
from argparse import Namespace

from bot import hosts, logging_setup
from bot.config import Config, SetupError, describe, parse_url, sqlite_file
from bot.services.admin import doctor, restoring
from bot.store import backups, migrate
from bot.store.database import check_sqlite
from bot.store.process_lock import claim
from bot.store.transfer import transfer
from engine.common.markup import plural

logger = logging.getLogger(__name__)


async def run(config: Config) -> int:
    from bot.discord_ui.run import serve

    logging_setup.set_up(config)
    hosts.require_lasting_disk(config)
    if config.caution:
        logger.warning(config.caution)
    await serve(config)
    return 0


async def backup(config: Config, arguments: Namespace) -> int:
    to = arguments.file or config.backups
    to = backups.name(to, "manual") if arguments.file is None or to.is_dir() else to
    print(f"Backed up to {await backups.back_up(config.url, to)}")
    return 0


async def create(config: Config, arguments: Namespace) -> int:
    hosts.require_lasting_disk(config)
    async with claim(config.url):
        if await migrate.revision(config.url):
            raise SetupError(f"{describe(config.url)} already exists, and was left alone.")
        await migrate.migrate(config.url)
    print(f"Created {describe(config.url)}, with no games. The backups in {config.backups} are kept.")
    return 0


async def restore(config: Config, arguments: Namespace) -> int:
    hosts.require_lasting_disk(config)
    async with claim(config.url):
        count, kept = await restoring.restore(arguments.file, config.url, config.backups, time.time())
    print(f"Restored. {plural(count, 'running game')} will be told at the next start, and will use new dice.")
    if kept:
        print(f"What it replaced is in {kept}")
    return 0


async def copy(config: Config, arguments: Namespace) -> int:
    target = parse_url(arguments.url, "The target")
    if describe(target) == describe(config.url) and target.port == config.url.port:
        raise SetupError("That is the database in DATABASE_URL. Name the one to copy it to.")
    hosts.require_lasting_database(target)
    if sqlite_file(config.url) or sqlite_file(target):
        check_sqlite()
    if await migrate.revision(config.url) is None:
        await backups.refuse_to_start_empty(config.url, config.backups)
        raise SetupError(f"{describe(config.url)} is missing or empty, so there is nothing to copy.")
    async with claim(config.url), claim(target):
        await backups.migrate_safely(config.url, config.backups)
        rows = await transfer(config.url, target)
    print(f"Copied {plural(rows['games'], 'game')} ({sum(rows.values()):,} rows) to {describe(target)}.")
    print("Set DATABASE_URL to it before you start the bot.")
    return 0


async def examine(config: Config, arguments: Namespace) -> int:
    findings = []

    def report(finding: doctor.Finding) -> None:
        print("ok     " if finding.well else "PROBLEM", finding.words, flush=True)
        findings.append(finding)

    async for finding in doctor.examine(config, time.time()):
        report(finding)
    if arguments.live is not None:
        from bot.discord_ui import live_check

        if config.discord_token:
            await live_check.examine(config.discord_token.get_secret_value(), arguments.live, report)
        else:
            report(doctor.Finding(False, "Discord was not tried. Put DISCORD_TOKEN in the environment or in .env."))
    return 0 if all(finding.well for finding in findings) else 1
