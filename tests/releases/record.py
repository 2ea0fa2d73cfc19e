"""Stop games in every kind of prompt, and keep the database with what its players could see."""

import asyncio
import json
import sys
import tempfile
from pathlib import Path

from bot.config import sqlite_url
from bot.discord_ui import custom_ids
from bot.messages import Button
from bot.services.games import prompt_message
from bot.store.backups import back_up
from tests.support.local_bot import Local
from tests.support.scripts import BEGIN, DEFEND, RUN, SHOOT
from tests.support.tournament import Cup

HERE = Path(__file__).parent
COUNT = """
nc: /game new ruleset:nechronica window:12h
nc: /roster add template:Nemesis at:Limbo
kit: /roster add name:Ada parts:"Meat Cleaver, Waltz, Battle Maiden, Scales" at:Limbo
nc: /game start
"""
RAPID = f'{COUNT}\nnc: /declare command:"Meat Cleaver"\nkit: /declare command:"Meat Cleaver"'
GAMES = [
    f"{BEGIN}\n{DEFEND}",
    f"{BEGIN}\n{SHOOT}",
    f"{BEGIN}\n{RUN}\nred: /game pause\nblue: /game pause",
    f"{BEGIN}\n{SHOOT}\nblue: /pass\nred: /undo",
    "red: /game new ruleset:voidsiege scenario:1\nred: /roster starter\nblue: /roster starter\nred: /game start",
    "red: /game new ruleset:voidsiege mode:table\nblue: /game join\nred: /game start first:red",
    COUNT,
    RAPID,
    f"{RAPID}\n!skip check",
    f"{RAPID}\n!skip damage",
    f"{RAPID}\n!skip choice",
]
LOBBY, FINISHED = 98, 99
PRACTICE, CAMPAIGN = 96, 97
"""From format 0002 on."""
LEAGUE, CHALLENGE, PLANNED, RATED, JAPANESE_SERVER = 90, 91, 92, 93, 2
"""From format 0003 on."""


async def stop_games(local):
    """A script that the dice lead elsewhere is played again, since loaded dice would not verify."""
    seen = {}
    for script in GAMES:
        while True:
            local.channel_id += 1
            try:
                await local.do(script)
                break
            except AssertionError:
                await local.do("nc: /game end")
        table = await local.game()
        buttons = [each for each in prompt_message.controls(table) if isinstance(each, Button)]
        ids = await custom_ids.encode(local.app, [(button.press, "") for button in buttons])
        state = await local.state()
        seen[local.channel_id] = {key: state[key] for key in ("prompt", "waiting", "order")} | {
            "buttons": {button.label: each for button, each in zip(buttons, ids, strict=True)}
        }
    return seen


async def run_a_club(local):
    await local.do(f"!channel {LEAGUE}\norg: /tournament create name:Season format:league mode:elsewhere")
    await local.do("p: /tournament join\nq: /tournament join\nr: /tournament join\norg: /tournament start")
    await local.do("org: /tournament report player:p against:q result:win")
    await local.do(f"!channel {CHALLENGE}\np: /game new ruleset:voidsiege against:q")
    await local.do(f"!channel {PLANNED}\n{COUNT}\nkit: /orders do:queue unit:Ada command:Wait")
    await local.do("nc: /declare command:Wait repeat:True")
    rated = BEGIN.replace("red: /game start", "red: /game settings setting:rated value:on\nred: /game start")
    await local.do(f"!channel {RATED}\n{rated}\n{SHOOT}\nblue: /pass\nblue: /game concede")
    await local.app.languages.meet(JAPANESE_SERVER, "ja")


async def record(name, folder):
    local = Local(folder, sqlite_url(folder / "table.db"))
    await local.open()
    await local.do("red: /me set timezone:Asia/Tokyo quiet:23:00-07:00\n!channel 100")
    seen = await stop_games(local)
    await local.do(
        f"!channel {LOBBY}\nred: /game new ruleset:voidsiege\nred: /roster starter\nred: /roster save name:Mine"
    )
    await local.do(f"!channel {FINISHED}\n{BEGIN}\n{SHOOT}\nblue: /pass\nblue: /game concede\nred: /game export")

    await local.do(
        f"!channel {PRACTICE}\nred: /game new ruleset:voidsiege opponent:bot\nred: /roster starter\n"
        "red: /orders do:recommended\nred: /game start first:red"
    )
    await local.do(
        f"!channel {CAMPAIGN}\n{COUNT}\nnc: /ref what:break unit:Ada value:Scales\n"
        "nc: /ref what:end value:victory\nnc: /game next"
    )

    await run_a_club(local)

    await local.do("!channel 1")
    cup = Cup(local)
    first, _ = await cup.start("rounds:2 cut:2", "a b c d e f g")
    await local.do(f"{first}: /game concede")
    claimant, _ = await cup.visit(1)
    local.app.sender.stop()  # So that a post is left in the outbox.
    await local.do(f"{claimant}: /tournament report result:win")
    await local.close()

    await back_up(local.url, HERE / f"{name}.db")
    (HERE / f"{name}.json").write_text(json.dumps(seen, indent=1, ensure_ascii=False) + "\n")
    (HERE / f"{name}.export").write_bytes(next(folder.glob("*.json")).read_bytes())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(record(sys.argv[1], Path(scratch)))
