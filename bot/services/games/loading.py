"""Reading games and their logs from the database."""

import logging
from collections.abc import Sequence

from bot.messages import User
from bot.services.games.deadline import SeatDeadline, TotalClock
from bot.services.games.loaded_game import Lineage, LoadedGame
from bot.services.games.recent import Saved, recent
from bot.services.transaction import Place
from bot.store import queries
from bot.store.database import Connection
from engine.common.language import tr
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.game import snapshot
from engine.log.chain import Entry
from rules import RULESETS

logger = logging.getLogger(__name__)


class Unreadable(Refusal):
    """The game is left as it is, for the host to repair or restore."""


async def by_id(sql: Connection, game_id: int) -> LoadedGame | None:
    return await _load(sql, await queries.games.by_id(sql, game_id))


async def in_channel(sql: Connection, channel_id: int) -> LoadedGame | None:
    """The channel's open game, or else the last one played there."""
    return await _load(sql, await queries.games.in_channel(sql, channel_id))


async def entries(sql: Connection, loaded: LoadedGame, first: int = 1, exchange: int | None = None) -> list[Entry]:
    """The log as far as the game was loaded, from one entry on or for one exchange."""
    return parsed(await stored_log(sql, loaded, first, exchange))


async def stored_log(sql: Connection, loaded: LoadedGame, first: int = 1, exchange: int | None = None) -> list[str]:
    """The same as it is stored, for a worker to read."""
    return await queries.games.read_log(sql, loaded.id, first, loaded.entries, exchange)


def parsed(stored: Sequence[str]) -> list[Entry]:
    return [Entry.model_validate_json(entry) for entry in stored]


async def _load(sql: Connection, found: queries.games.Found | None) -> LoadedGame | None:
    if found is None:
        return None
    row, seated, deadlines = found
    try:
        ruleset = RULESETS[row.ruleset]
        if (saved := recent.find(row.id, row.snapshot)) is None:
            saved = Saved(row.snapshot, snapshot.load(ruleset, row.snapshot))
            recent.keep(row.id, saved)
    except (Refusal, ValueError, KeyError, TypeError) as error:
        logger.error("game=%s cannot be read: %s", row.id, error)
        reason = (
            error.reason if isinstance(error, Refusal) else tr("This game's saved state is damaged. Tell the host.")
        )
        raise Unreadable(tr("{reason} (Game {id})", reason=reason, id=row.id)) from None
    judges = await queries.tournaments.judges(sql, row.tournament_id) if row.tournament_id else ()
    users = {seat.seat: User(id=seat.user_id, name=seat.name) for seat in seated}
    challenged = users.pop(queries.games.KEPT, None)
    return LoadedGame(
        id=row.id,
        place=Place(row.guild_id, row.channel_id),
        ruleset=ruleset,
        game=snapshot.sharing_position(saved.game),
        saved=saved,
        players=users,
        challenged=challenged,
        opened_in=row.opened_in,
        version=row.version,
        entries=row.entries,
        head=row.head,
        moved_at=row.moved_at,
        tournament_id=row.tournament_id,
        lineage=Lineage(row.campaign, bool(row.rematch)),
        judges=tuple({*judges} - {seat.user_id for seat in seated}),
        clocks=_clocks(seated),
        deadlines={seat: SeatDeadline.model_validate_json(detail) for seat, detail in deadlines.items()},
    )


async def clocks(sql: Connection, game_id: int) -> dict[Seat, TotalClock]:
    return _clocks(await queries.games.seats_of(sql, game_id))


def _clocks(seated: Sequence[queries.SeatRow]) -> dict[Seat, TotalClock]:
    return {seat.seat: TotalClock.model_validate_json(seat.clock) for seat in seated if seat.clock}


async def save_clock(sql: Connection, loaded: LoadedGame, seat: Seat, clock: TotalClock) -> None:
    loaded.clocks[seat] = clock
    await queries.games.set_clock(sql, loaded.id, seat, clock.model_dump_json())
