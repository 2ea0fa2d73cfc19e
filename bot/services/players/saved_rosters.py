"""Each player's saved rosters, which follow them from game to game."""

import json
from typing import Any

from bot.store import queries
from bot.store.database import Connection
from engine.common.language import keyword, keywords, tr
from engine.common.names import match, namesake
from engine.common.refusal import Refusal

(LATEST,) = keywords("latest")
MOST = 25
DRAFT = ""
"""The name under which a draft is kept. No player can type it."""


def shown(name: str) -> str:
    """A name that a player gave stays as it is."""
    return keyword(name) if name == LATEST else name


async def names(sql: Connection, user_id: int, ruleset: str) -> list[str]:
    return [name for name in await queries.players.roster_names(sql, user_id, ruleset) if name != DRAFT]


async def save(sql: Connection, user_id: int, ruleset: str, name: str, units: list[dict[str, Any]]) -> bool:
    """False if there is no room for another."""
    known = await names(sql, user_id, ruleset)
    if not namesake(name, [LATEST, *known]) and len({*known} - {LATEST}) >= MOST:
        return False
    name = namesake(name, [LATEST, *known]) or name
    await queries.players.set_roster(sql, user_id, ruleset, name, json.dumps(units))
    return True


async def is_free_for(sql: Connection, user_id: int, ruleset: str, name: str, units: list[dict[str, Any]]) -> bool:
    """Whether saving `units` under this name would lose nothing."""
    taken = namesake(name, await names(sql, user_id, ruleset))
    return taken is None or await load(sql, user_id, ruleset, taken) == json.loads(json.dumps(units))


async def load(sql: Connection, user_id: int, ruleset: str, typed: str) -> list[dict[str, Any]]:
    name = await _named(sql, user_id, ruleset, typed)
    units: list[dict[str, Any]] = json.loads(await queries.players.roster(sql, user_id, ruleset, name) or "[]")
    return units


async def discard(sql: Connection, user_id: int, ruleset: str, typed: str) -> None:
    name = await _named(sql, user_id, ruleset, typed)
    await queries.players.remove_roster(sql, user_id, ruleset, name)


async def _named(sql: Connection, user_id: int, ruleset: str, typed: str) -> str:
    if not (known := await names(sql, user_id, ruleset)):
        raise Refusal(tr("You have no saved roster for this game yet. Whatever you import or add is saved."))
    return match(typed, known, tr("saved roster"), shown=shown)
