"""The tables. Their rows are these SQLModel classes, read and written through SQLAlchemy Core, with no session.

Times are seconds since 1970. A change here needs a migration.
"""

from typing import Any

from sqlalchemy import BigInteger, Double, Index, Integer, Text, false
from sqlalchemy.orm import configure_mappers
from sqlmodel import Field, SQLModel

_NEVER_REUSE_IDS = {"sqlite_autoincrement": True}
_SERIAL: Any = BigInteger().with_variant(Integer(), "sqlite")
"""For rows that come and go with every move. SQLite's integers have 64 bits already."""


class GameRow(SQLModel, table=True):
    __tablename__ = "games"
    __table_args__ = (
        Index("ix_games_channel", "channel_id", "id"),
        Index("ix_games_guild", "guild_id", "open_in", "id"),
        _NEVER_REUSE_IDS,
    )

    id: int = Field(primary_key=True)
    guild_id: int = Field(sa_type=BigInteger)
    channel_id: int = Field(sa_type=BigInteger)
    open_in: int | None = Field(sa_type=BigInteger, unique=True)
    """The channel while the game is not over, so that a channel cannot hold two."""
    ruleset: str
    snapshot: str = Field(sa_type=Text)
    version: int
    entries: int
    head: str
    """The hash of the last log entry."""
    moved_at: int = Field(sa_type=BigInteger)
    tournament_id: int | None = Field(foreign_key="tournaments.id", ondelete="CASCADE", index=True)
    campaign: int | None = Field(index=True)
    """The first game of the campaign that this one carries on."""
    rematch: bool = Field(sa_column_kwargs={"server_default": false()})
    opened_in: int | None = Field(default=None, sa_type=BigInteger)
    """For a casual game in a thread that the bot made, the channel that has its line."""


class SeatRow(SQLModel, table=True):
    """The only link between a game and a Discord user."""

    __tablename__ = "seats"

    game_id: int = Field(primary_key=True, foreign_key="games.id", ondelete="CASCADE")
    seat: int = Field(primary_key=True)
    user_id: int = Field(sa_type=BigInteger, index=True)
    name: str
    clock: str | None = Field(default=None, sa_type=Text)
    """A total for the whole game, where there is one."""


class LogRow(SQLModel, table=True):
    __tablename__ = "log"

    game_id: int = Field(primary_key=True, foreign_key="games.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    exchange: int
    mover: int | None
    """The seat whose player did this in person."""
    entry: str = Field(sa_type=Text)


class CheckpointRow(SQLModel, table=True):
    """The position before a seat's last move. Only an undo reads it."""

    __tablename__ = "checkpoints"

    game_id: int = Field(primary_key=True, foreign_key="games.id", ondelete="CASCADE")
    seat: int = Field(primary_key=True)
    position: str = Field(sa_type=Text)


class DeadlineRow(SQLModel, table=True):
    """Something to do at a time. Every awaited seat has one, even if its clock is not running."""

    __tablename__ = "deadlines"
    __table_args__ = (Index("ix_deadlines_subject", "game_id", "kind", "subject"), _NEVER_REUSE_IDS)

    id: int = Field(primary_key=True, sa_type=_SERIAL)
    kind: str
    guild_id: int = Field(sa_type=BigInteger)
    game_id: int | None = Field(foreign_key="games.id", ondelete="CASCADE")
    subject: int = Field(nullable=True)
    """A seat, or whatever else the kind is about."""
    due: float | None = Field(sa_type=Double, index=True)
    detail: str = Field(sa_type=Text)


class OutboxRow(SQLModel, table=True):
    """Something that Discord has yet to be told."""

    __tablename__ = "outbox"
    __table_args__ = (Index("ix_outbox_lane", "channel_id", "urgent", "id"), _NEVER_REUSE_IDS)

    id: int = Field(default=0, primary_key=True, sa_type=_SERIAL, sa_column_kwargs={"default": None})
    """0 until it is saved. The column itself has no default, so that the database numbers the rows."""
    kind: str
    urgent: bool
    guild_id: int = Field(sa_type=BigInteger)
    channel_id: int = Field(sa_type=BigInteger)
    game_id: int | None = Field(foreign_key="games.id", ondelete="CASCADE", index=True)
    at: int = Field(sa_type=BigInteger)
    nonce: str
    payload: str = Field(sa_type=Text)


class AnchorRow(SQLModel, table=True):
    """A posted message that will be edited later."""

    __tablename__ = "anchors"

    channel_id: int = Field(primary_key=True, sa_type=BigInteger)
    name: str = Field(primary_key=True)
    guild_id: int = Field(sa_type=BigInteger)
    message_id: int = Field(sa_type=BigInteger)
    resting: str | None = Field(sa_type=Text)
    """What the message becomes once a newer one takes its name."""


class HandledInteractionRow(SQLModel, table=True):
    """An interaction that has taken effect. Discord may deliver it again."""

    __tablename__ = "receipts"

    interaction_id: int = Field(primary_key=True, sa_type=BigInteger, sa_column_kwargs={"autoincrement": False})
    at: int = Field(sa_type=BigInteger)


class StashRow(SQLModel, table=True):
    """What a button does, when that is too long for its id."""

    __tablename__ = "stash"

    key: str = Field(primary_key=True)
    press: str = Field(sa_type=Text)
    at: int = Field(sa_type=BigInteger)


class PersonRow(SQLModel, table=True):
    """A player's own settings, in every server."""

    __tablename__ = "people"

    user_id: int = Field(primary_key=True, sa_type=BigInteger, sa_column_kwargs={"autoincrement": False})
    detail: str = Field(sa_type=Text)


class RosterRow(SQLModel, table=True):
    __tablename__ = "rosters"

    user_id: int = Field(primary_key=True, sa_type=BigInteger)
    ruleset: str = Field(primary_key=True)
    name: str = Field(primary_key=True)
    units: str = Field(sa_type=Text)


class TournamentRow(SQLModel, table=True):
    __tablename__ = "tournaments"
    __table_args__ = _NEVER_REUSE_IDS

    id: int = Field(primary_key=True)
    guild_id: int = Field(sa_type=BigInteger, index=True)
    channel_id: int = Field(sa_type=BigInteger, index=True)
    open_in: int | None = Field(sa_type=BigInteger, unique=True)
    name: str
    ruleset: str
    snapshot: str = Field(sa_type=Text)


class EntrantRow(SQLModel, table=True):
    """The only link between a tournament and a Discord user. Number 0 is the organiser."""

    __tablename__ = "entrants"

    tournament_id: int = Field(primary_key=True, foreign_key="tournaments.id", ondelete="CASCADE")
    number: int = Field(primary_key=True)
    user_id: int | None = Field(sa_type=BigInteger, index=True)
    """None once they have been forgotten."""
    name: str
    judge: bool
    units: str | None = Field(sa_type=Text)


class MatchRow(SQLModel, table=True):
    """Where a pairing is played. The columns fill in one by one as its table opens."""

    __tablename__ = "matches"

    tournament_id: int = Field(primary_key=True, foreign_key="tournaments.id", ondelete="CASCADE")
    match: int = Field(primary_key=True)
    message_id: int | None = Field(default=None, sa_type=BigInteger)
    thread_id: int | None = Field(default=None, sa_type=BigInteger, index=True)
    game_id: int | None = Field(default=None, foreign_key="games.id", ondelete="SET NULL", index=True)
    failures: int = 0


class ResultRow(SQLModel, table=True):
    """A rated result. Ratings follow from these, in the order of their ids."""

    __tablename__ = "results"
    __table_args__ = (
        Index("ix_results_guild", "guild_id", "id"),
        Index("ix_results_first", "first_id", "guild_id"),
        Index("ix_results_second", "second_id", "guild_id"),
        Index("ix_results_match", "tournament_id", "match", unique=True),
        _NEVER_REUSE_IDS,
    )

    id: int = Field(primary_key=True)
    guild_id: int = Field(sa_type=BigInteger)
    tournament_id: int | None
    match: int | None
    at: int = Field(sa_type=BigInteger)
    first_id: int = Field(sa_type=BigInteger)
    first_name: str
    second_id: int = Field(sa_type=BigInteger)
    second_name: str
    winner: int | None
    """0 for the first player, 1 for the second, or None for a draw."""
    first_rating: int | None
    second_rating: int | None
    """What the result left each player with, once it has been rated."""


class RatingRow(SQLModel, table=True):
    """Where a server's results have left a player. It has none of these while they await being rated afresh."""

    __tablename__ = "ratings"

    guild_id: int = Field(primary_key=True, sa_type=BigInteger)
    user_id: int = Field(primary_key=True, sa_type=BigInteger)
    name: str
    mu: float = Field(sa_type=Double)
    sigma: float = Field(sa_type=Double)
    wins: int
    draws: int
    losses: int


class ServerRow(SQLModel, table=True):
    """A server's own settings. One that has always spoken English may have no row."""

    __tablename__ = "servers"

    guild_id: int = Field(primary_key=True, sa_type=BigInteger, sa_column_kwargs={"autoincrement": False})
    language: str


class DepartureRow(SQLModel, table=True):
    """A guild that has removed the bot."""

    __tablename__ = "departures"

    guild_id: int = Field(primary_key=True, sa_type=BigInteger, sa_column_kwargs={"autoincrement": False})
    at: int = Field(sa_type=BigInteger)


class FactRow(SQLModel, table=True):
    """Small facts about the installation."""

    __tablename__ = "facts"

    name: str = Field(primary_key=True)
    value: str = Field(sa_type=Text)


metadata = SQLModel.metadata
games = metadata.tables["games"]
seats = metadata.tables["seats"]
log = metadata.tables["log"]
checkpoints = metadata.tables["checkpoints"]
deadlines = metadata.tables["deadlines"]
outbox = metadata.tables["outbox"]
anchors = metadata.tables["anchors"]
receipts = metadata.tables["receipts"]
stash = metadata.tables["stash"]
facts = metadata.tables["facts"]
people = metadata.tables["people"]
rosters = metadata.tables["rosters"]
tournaments = metadata.tables["tournaments"]
entrants = metadata.tables["entrants"]
matches = metadata.tables["matches"]
results = metadata.tables["results"]
ratings = metadata.tables["ratings"]
servers = metadata.tables["servers"]
departures = metadata.tables["departures"]

# Queries make rows without calling their classes, which skips the setting up that reading their fields needs.
configure_mappers()
