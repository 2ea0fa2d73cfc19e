"""What a player has told us about themselves."""

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.services.players.quiet_hours import Quiet
from bot.store.database import upsert
from bot.store.prepared import Prepared
from bot.store.schema import people
from engine.common.stored import Stored


class Person(Stored):
    zone: str | None = None
    quiet: tuple[int, int] | None = None


_PERSON = Prepared(select(people.c.detail).where(people.c.user_id == bindparam("user")))


async def load(sql: AsyncConnection, user_id: int) -> Person:
    row = await _PERSON.first(sql, {"user": user_id})
    return Person.model_validate_json(row.detail) if row else Person()


async def save(sql: AsyncConnection, user_id: int, person: Person) -> None:
    await upsert(sql, people, {"user_id": user_id, "detail": person.model_dump_json()})


async def quiet_hours(sql: AsyncConnection, user_id: int) -> Quiet | None:
    person = await load(sql, user_id)
    return Quiet(zone=person.zone, start=person.quiet[0], end=person.quiet[1]) if person.zone and person.quiet else None
