"""Each player's saved rosters, which follow them from game to game."""

import json
from typing import Any

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import upsert
from bot.store.schema import rosters
from engine.common.names import match, namesake
from engine.common.refusal import Refusal

LATEST, MOST = "latest", 25


def _of(user_id: int, ruleset: str) -> tuple[ColumnElement[bool], ...]:
    return rosters.c.user_id == user_id, rosters.c.ruleset == ruleset


async def names(sql: AsyncConnection, user_id: int, ruleset: str) -> list[str]:
    return list(await sql.scalars(select(rosters.c.name).where(*_of(user_id, ruleset)).order_by(rosters.c.name)))


async def save(sql: AsyncConnection, user_id: int, ruleset: str, name: str, units: list[dict[str, Any]]) -> bool:
    """False if there is no room for another."""
    known = await names(sql, user_id, ruleset)
    if not namesake(name, [LATEST, *known]) and len({*known} - {LATEST}) >= MOST:
        return False
    name = namesake(name, [LATEST, *known]) or name
    await upsert(sql, rosters, {"user_id": user_id, "ruleset": ruleset, "name": name, "units": json.dumps(units)})
    return True


async def load(sql: AsyncConnection, user_id: int, ruleset: str, typed: str) -> list[dict[str, Any]]:
    name = await _named(sql, user_id, ruleset, typed)
    units: list[dict[str, Any]] = json.loads(
        await sql.scalar(select(rosters.c.units).where(*_of(user_id, ruleset), rosters.c.name == name)) or "[]"
    )
    return units


async def discard(sql: AsyncConnection, user_id: int, ruleset: str, typed: str) -> None:
    name = await _named(sql, user_id, ruleset, typed)
    await sql.execute(delete(rosters).where(*_of(user_id, ruleset), rosters.c.name == name))


async def _named(sql: AsyncConnection, user_id: int, ruleset: str, typed: str) -> str:
    if not (known := await names(sql, user_id, ruleset)):
        raise Refusal("You have no saved roster for this game yet. Whatever you import or add is saved.")
    return match(typed, known, "saved roster")
