"""A tournament together with its channel and its people, and loading it."""

import json
import secrets
from dataclasses import dataclass
from typing import Any

from sqlalchemy import insert, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.messages import Press, User
from bot.services.transaction import Place, Transaction
from bot.store.database import upsert
from bot.store.schema import entrants, matches, tournaments
from engine.common.markup import mark, render
from engine.common.refusal import Refusal
from engine.game.ruleset import AnyRuleset
from engine.tournament import judging
from engine.tournament.state import Entrant, Match, Ruling, Tournament
from rules import RULESETS

_TAKEN = "This channel already has a tournament. Use another channel, or /tournament cancel."


@dataclass
class Member:
    """A player, a judge, or both."""

    number: Entrant
    user: User
    judge: bool = False
    has_roster: bool = False


@dataclass
class LoadedTournament:
    id: int
    place: Place
    name: str
    ruleset: AnyRuleset
    state: Tournament
    members: dict[Entrant, Member]

    @property
    def organiser(self) -> User:
        return self.members[0].user

    @property
    def names(self) -> dict[Entrant, str]:
        return {number: member.user.name for number, member in self.members.items()}

    def member(self, user_id: int) -> Member | None:
        return next((member for member in self.members.values() if member.user.id == user_id), None)

    def judges(self, match: Match | None = None) -> list[Member]:
        """All of them, or those who may rule on a match."""
        judges = [each for each in self.members.values() if each.judge]
        if match is None:
            return judges
        return [each for each in judges if not judging.interest(self.state, each.number, match.players)]

    def ids(self, numbers: list[Entrant]) -> list[int]:
        return [self.members[number].user.id for number in numbers if self.members[number].user.id]

    def named(self, text: str, mention: bool = False) -> str:
        """Names by default, since a phone shows an unknown user for a mention of somebody it has not met."""

        def fill(kind: str, value: str) -> str:
            if kind != "seat":
                return mark(kind, value)
            user = self.members[int(value)].user
            return user.mention if mention and user.id else user.name

        return render(text, str, fill)

    def press(self, name: str, /, **args: object) -> Press:
        return Press(command=f"tournament {name}", args={k: str(v) for k, v in {"event": self.id, **args}.items()})

    def put_on_record(self, tx: Transaction, judge: Member, words: str) -> None:
        self.state.rulings.append(Ruling(at=int(tx.now), judge=judge.number, words=words))


async def create(tx: Transaction, place: Place, name: str, ruleset: AnyRuleset, organiser: User) -> LoadedTournament:
    state = Tournament(seed=secrets.token_hex(16))
    row = {"name": name, "ruleset": ruleset.name, "snapshot": state.model_dump_json(), "open_in": place.channel_id}
    try:
        made = await tx.sql.execute(insert(tournaments).returning(tournaments.c.id), row | place._asdict())
    except IntegrityError:
        raise Refusal(_TAKEN) from None
    event = LoadedTournament(made.scalar_one(), place, name, ruleset, state, {})
    await enrol(tx, event, organiser, judge=True)
    return event


async def enrol(tx: Transaction, event: LoadedTournament, user: User, judge: bool | None = None) -> Member:
    member = event.member(user.id) or Member(len(event.members), user)
    member.user, member.judge = user, member.judge if judge is None else judge
    event.members[member.number] = member
    row = {"tournament_id": event.id, "number": member.number, "user_id": user.id, "name": user.name}
    await upsert(tx.sql, entrants, row | {"judge": member.judge})
    return member


async def roster(sql: AsyncConnection, event: LoadedTournament, number: Entrant) -> list[dict[str, Any]]:
    where = (entrants.c.tournament_id == event.id, entrants.c.number == number)
    units: list[dict[str, Any]] = json.loads(await sql.scalar(select(entrants.c.units).where(*where)) or "[]")
    return units


async def set_roster(tx: Transaction, event: LoadedTournament, member: Member, units: list[dict[str, Any]]) -> None:
    where = (entrants.c.tournament_id == event.id, entrants.c.number == member.number)
    await tx.sql.execute(update(entrants).where(*where).values(units=json.dumps(units) if units else None))
    member.has_roster = bool(units)


async def open_in(sql: AsyncConnection, channel_id: int) -> int | None:
    """The tournament that is running in this channel."""
    found: int | None = await sql.scalar(select(tournaments.c.id).filter_by(open_in=channel_id))
    return found


async def find(sql: AsyncConnection, place: Place) -> int | None:
    """The tournament that this is a table of, the latest one here, or else the server's only open one."""
    of_table = select(matches.c.tournament_id).where(matches.c.thread_id == place.channel_id)
    here = select(tournaments.c.id).where(tournaments.c.channel_id == place.channel_id)
    found: int | None = await sql.scalar(of_table) or await sql.scalar(here.order_by(tournaments.c.id.desc()))
    running = select(tournaments.c.id).where(tournaments.c.guild_id == place.guild_id, tournaments.c.open_in > 0)
    others = [] if found else (await sql.scalars(running.limit(2))).all()
    return others[0] if len(others) == 1 else found


async def load(sql: AsyncConnection, event_id: int) -> LoadedTournament | None:
    query = select(tournaments).where(tournaments.c.id == event_id)
    if (row := (await sql.execute(query)).first()) is None:
        return None
    people = select(*entrants.c["number", "user_id", "name", "judge"], entrants.c.units.is_not(None).label("ready"))
    members = {
        each.number: Member(each.number, User(id=each.user_id or 0, name=each.name), each.judge, bool(each.ready))
        for each in await sql.execute(people.where(entrants.c.tournament_id == row.id).order_by(entrants.c.number))
    }
    place, state = Place(row.guild_id, row.channel_id), Tournament.model_validate_json(row.snapshot)
    return LoadedTournament(row.id, place, row.name, RULESETS[row.ruleset], state, members)


async def save(tx: Transaction, event: LoadedTournament) -> None:
    open_in = None if event.state.status == "over" else event.place.channel_id
    row = {"snapshot": event.state.model_dump_json(), "open_in": open_in}
    try:
        await tx.sql.execute(update(tournaments).where(tournaments.c.id == event.id).values(row))
    except IntegrityError:
        raise Refusal("That would reopen this tournament, and its channel now has another.") from None
