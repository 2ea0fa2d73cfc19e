"""Playing a script, as text or as one JSON object for each line."""

import json
import sys
from collections.abc import Iterable
from typing import Any

from bot.commands.ladder import LadderAnswer
from bot.commands.lookup import RollAnswer, RuleAnswer
from bot.commands.odds import OddsAnswer
from bot.services.games import loading
from bot.terminal.local_table import LocalTable, OutOfDice
from engine.common.language import ENGLISH, speaking
from engine.log.chain import finished


async def play(table: LocalTable, script: Iterable[str], as_json: bool) -> int:
    for number, line in enumerate(map(str.strip, script), 1):
        if not line or line.startswith("#"):
            continue
        try:
            ok = await table.enter(line)
        except OutOfDice as error:
            print(f"referee: line {number}: {error}", file=sys.stderr)  # not shown
            return 1
        text = table.screen.take()
        if as_json:
            with speaking(ENGLISH):  # Only the text depends on the language.
                print(json.dumps({"line": number, "ok": ok, "text": text} | await state(table)), flush=True)
        else:
            print(f"> {line}\n{text}".strip(), end="\n\n")
    return 0


async def state(local: LocalTable) -> dict[str, Any]:
    found: dict[str, Any] = {
        "prompt": None,
        "waiting": [],
        "order": [],
        "dice_left": len(local.dice or ()),
        "status": None,
    }
    if isinstance(local.answer, RollAnswer):
        found["roll"] = {"total": sum(local.answer.totals), "totals": local.answer.totals}
    if isinstance(local.answer, RuleAnswer):
        found["rules"] = {
            "shown": local.answer.shown,
            "sure": local.answer.sure,
            "covered": bool(local.answer.shown),
            "verdict": local.answer.verdict,
        }
    if isinstance(local.answer, LadderAnswer):
        found["ladder"] = local.answer.ladder
    if isinstance(local.answer, OddsAnswer):
        found["odds"] = local.answer.odds._asdict()
        if local.answer.place is not None:
            found["place"] = local.answer.place
    table = await local.game()
    if table is None:
        return found
    game, names = table.game, {seat: player.name for seat, player in table.players.items()}
    async with local.app.database.read() as sql:
        entries = await loading.entries(sql, table)
    return found | {
        "prompt": game.prompt.kind if game.prompt else None,
        "waiting": sorted(names[seat] for seat in game.waiting if seat in names),
        "order": finished(entries),
        "status": game.status,
        "winners": sorted(names[s] for s in game.outcome.winners if s in names) if game.outcome else None,
        **table.ruleset.views.report(game.state, names),
    }
