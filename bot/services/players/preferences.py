"""What a player has told us about themselves."""

from bot.services.players.quiet_hours import Quiet
from bot.store import queries
from bot.store.database import Connection
from engine.common.stored import Stored


class Person(Stored):
    zone: str | None = None
    quiet: tuple[int, int] | None = None
    dial: str | None = None
    """Where she last set the dial, which each new game of hers starts with."""
    dial_offered: bool = False


async def load(sql: Connection, user_id: int) -> Person:
    stored = await queries.players.preferences(sql, user_id)
    return Person.model_validate_json(stored) if stored else Person()


async def save(sql: Connection, user_id: int, person: Person) -> None:
    await queries.players.set_preferences(sql, user_id, person.model_dump_json())


async def quiet_hours(sql: Connection, user_id: int) -> Quiet | None:
    person = await load(sql, user_id)
    return Quiet(zone=person.zone, start=person.quiet[0], end=person.quiet[1]) if person.zone and person.quiet else None
