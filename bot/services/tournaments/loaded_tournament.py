"""A tournament together with its channel and its people, and loading it."""

import json
import secrets
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from bot.messages import NOBODY, Press, User
from bot.services.transaction import Place, Transaction
from bot.store import queries
from bot.store.database import Connection
from engine.common.language import later, tr
from engine.common.markup import mark, render
from engine.common.names import namesake
from engine.common.refusal import Refusal
from engine.game.ruleset import AnyRuleset
from engine.tournament import judging, namesakes
from engine.tournament.state import Deed, Entrant, Match, Ruling, Tournament
from rules import RULESETS

MOST_OPEN = 25
"""How many unfinished tournaments one user may be the organiser of, in all servers together."""
_TAKEN = later("This channel already has a tournament. Use another channel, or /tournament cancel.")


@dataclass
class Member:
    """A player, a judge, or both."""

    number: Entrant
    user: User
    judge: bool = False
    has_roster: bool = False
    tag: str = ""
    """What follows the name, if somebody else here has one like it."""

    @property
    def name(self) -> str:
        is_forgotten = not self.user.id and self.user.name == NOBODY
        return (tr(NOBODY) if is_forgotten else self.user.name) + self.tag

    @property
    def as_seated(self) -> User:
        return User(id=self.user.id, name=self.name)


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
        return {number: member.name for number, member in self.members.items()}

    def tell_apart(self) -> None:
        tags = namesakes.tags({number: each.user.name for number, each in self.members.items()}, self.state.guests)
        for number, member in self.members.items():
            member.tag = tags.get(number, "")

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
            member = self.members[int(value)]
            return member.user.mention + member.tag if mention and member.user.id else member.name

        return render(text, str, fill)

    def press(self, name: str, /, **args: object) -> Press:
        command = f"tournament {name}"  # not shown
        return Press(command=command, args={k: str(v) for k, v in {"event": self.id, **args}.items()})

    def put_on_record(self, tx: Transaction, judge: Member, deed: Deed) -> None:
        self.state.rulings.append(Ruling(at=int(tx.now), judge=judge.number, deed=deed))


async def create(tx: Transaction, place: Place, name: str, ruleset: AnyRuleset, organiser: User) -> LoadedTournament:
    if await queries.tournaments.count_organised(tx.sql, organiser.id) >= MOST_OPEN:
        raise Refusal(
            tr(
                "You are running {most_open} tournaments, which is the most that one person may have open. "
                "Finish one, or use /tournament cancel in its channel, or ask somebody else to create this "
                "one.",
                most_open=MOST_OPEN,
            )
        )
    state = Tournament(seed=secrets.token_hex(16))
    tournament_id = await queries.tournaments.create(tx.sql, *place, name, ruleset.name, state.model_dump_json())
    if tournament_id is None:
        raise Refusal(tr(_TAKEN))
    tournament = LoadedTournament(tournament_id, place, name, ruleset, state, {})
    await enrol(tx, tournament, organiser, judge=True)
    return tournament


async def enrol(tx: Transaction, tournament: LoadedTournament, user: User, judge: bool | None = None) -> Member:
    member = tournament.member(user.id) or Member(len(tournament.members), user)
    member.user = user
    if judge is not None:
        member.judge = judge
    await save_member(tx, tournament, member)
    return member


async def enrol_guest(tx: Transaction, tournament: LoadedTournament, name: str) -> Member:
    """A guest has no user id. One who has left is found again by name."""
    same = [each for each in tournament.members.values() if namesake(name, [each.user.name])]
    left = [
        each for each in same if each.number in tournament.state.guests and each.number not in tournament.state.active
    ]
    if left:
        return left[0]
    if same:
        raise Refusal(
            tr(
                "This tournament already has somebody called {user}. Add an initial to the name.",
                user=same[0].user.name,
            )
        )
    member = Member(len(tournament.members), User(id=0, name=name))
    tournament.state.guests.append(member.number)
    await save_member(tx, tournament, member)
    return member


async def save_member(tx: Transaction, tournament: LoadedTournament, member: Member) -> None:
    tournament.members[member.number] = member
    tournament.tell_apart()
    user = member.user
    await queries.tournaments.enrol(tx.sql, tournament.id, member.number, user.id or None, user.name, member.judge)


async def roster(sql: Connection, tournament: LoadedTournament, number: Entrant) -> list[dict[str, Any]]:
    units: list[dict[str, Any]] = json.loads(await queries.tournaments.roster(sql, tournament.id, number) or "[]")
    return units


async def set_roster(
    tx: Transaction, tournament: LoadedTournament, member: Member, units: list[dict[str, Any]]
) -> None:
    await queries.tournaments.set_roster(tx.sql, tournament.id, member.number, json.dumps(units) if units else None)
    member.has_roster = bool(units)
    tournament.state.forces.pop(member.number, None)


async def find(sql: Connection, place: Place) -> int | None:
    """The tournament that this is a table of, the latest one here, or else the server's only open one."""
    if table := await queries.tournaments.table_in(sql, place.channel_id):
        return table.tournament_id
    if here := await queries.tournaments.latest_in(sql, place.channel_id):
        return here
    others = await queries.tournaments.running(sql, place.guild_id)
    return others[0].id if len(others) == 1 else None


async def load(sql: Connection, tournament_id: int) -> LoadedTournament | None:
    row = await queries.tournaments.by_id(sql, tournament_id)
    return await _loaded(sql, row, Tournament.model_validate_json(row.snapshot)) if row else None


async def glance(sql: Connection, tournament_id: int) -> LoadedTournament | None:
    """For work at one table, which is done once for each and so must not read the whole state again.

    Its state is shared and must not be changed.
    """
    if (row := await queries.tournaments.by_id(sql, tournament_id)) is None:
        return None
    return await _loaded(sql, row, _shared_state(row.snapshot))


@lru_cache(maxsize=4)
def _shared_state(snapshot: str) -> Tournament:
    return Tournament.model_validate_json(snapshot)


async def _loaded(sql: Connection, row: queries.TournamentRow, state: Tournament) -> LoadedTournament:
    members = {
        each.number: Member(each.number, User(id=each.user_id or 0, name=each.name), each.judge, each.has_roster)
        for each in await queries.tournaments.entrants_of(sql, row.id)
    }
    place = Place(row.guild_id, row.channel_id)
    tournament = LoadedTournament(row.id, place, row.name, RULESETS[row.ruleset], state, members)
    tournament.tell_apart()
    return tournament


async def save(tx: Transaction, tournament: LoadedTournament) -> None:
    open_in = None if tournament.state.status == "over" else tournament.place.channel_id
    if not await queries.tournaments.save(tx.sql, tournament.id, tournament.state.model_dump_json(), open_in):
        raise Refusal(tr("That would reopen this tournament, and its channel now has another."))
