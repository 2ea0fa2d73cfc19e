"""A game together with its place and its players, and loading it."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field

from bot.messages import Press, User
from bot.services.games.recent import Recent, Saved
from bot.services.players.quiet_hours import Quiet
from bot.services.transaction import Place
from bot.store import queries
from bot.store.database import Connection
from engine.common.durations import DAY
from engine.common.markup import mark, render
from engine.common.refusal import Refusal
from engine.common.stored import Seat, Stored
from engine.game import snapshot
from engine.game.clock_settings import MAX_LAPSES
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.log.chain import Entry
from rules import RULESETS

logger = logging.getLogger(__name__)

FORSAKEN = 30 * DAY
_LARGE = 50_000
"""Characters of snapshot. The largest starter game has about half as many."""
_recent = Recent()


class Unreadable(Refusal):
    """The game is left as it is, for the host to repair or restore."""


class TotalClock(Stored):
    """A seat's time for the whole game, as it stood when the seat was last asked."""

    left: float
    hours: Quiet | None
    """Fixed, so that moving them gains nothing."""


@dataclass
class LoadedGame:
    id: int
    place: Place
    ruleset: AnyRuleset
    game: AnyGame
    players: dict[Seat, User]
    version: int = 0
    entries: int = 0
    head: str = ""
    moved_at: int = 0
    """When the game last moved on. Requests, refusals and the like leave it alone."""
    tournament_id: int | None = None
    judges: tuple[int, ...] = ()
    """The tournament's judges who have no seat in this game."""
    clocks: dict[Seat, TotalClock] = field(default_factory=dict)
    saved: Saved | None = field(default=None, compare=False, repr=False)
    """The game as it was last read or saved."""

    def __getstate__(self) -> dict[str, object]:
        """A worker needs the game only once."""
        return vars(self) | {"saved": None}

    @property
    def large(self) -> bool:
        """Whether even ordinary work on it is too slow for the event loop."""
        return self.saved is not None and len(self.saved.snapshot) > _LARGE

    def board(self) -> str:
        saved = self.saved
        if saved is None or saved.game.state is not self.game.state:
            return self.ruleset.views.board(self.game.state)
        if saved.board is None:
            saved.board = self.ruleset.views.board(self.game.state)
        return saved.board

    def note_saved(self, text: str) -> None:
        self.saved = Saved(text, snapshot.sharing_position(self.game))
        _recent.keep(self.id, self.saved)

    def abandoned_for(self, seat: Seat, now: float) -> bool:
        """Whether the others have left this seat waiting for so long that it need not ask them."""
        game = self.game
        if any(count >= MAX_LAPSES for other, count in game.lapses.items() if other != seat):
            return True
        window = game.clock.window or 0
        banked = max((game.bank_used.get(other, 0) for other in game.waiting), default=0)
        patience = FORSAKEN if game.paused else max(7 * DAY, 2 * window, window + banked)
        return game.waiting != [seat] and now - self.moved_at >= patience

    def forsaken(self, now: float) -> bool:
        """Whether anyone may clear it out of its channel."""
        bare_lobby = self.game.status == "lobby" and not self.ruleset.campaigns.panel(self.game.state).heading
        return now - self.moved_at >= (2 * DAY if bare_lobby else FORSAKEN) and not self.tournament_id

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat, player in self.players.items() if player.id == user_id), None)

    def named(self, text: str) -> str:
        """The text with each seat replaced by whoever sits there."""

        def fill(kind: str, value: str) -> str:
            if kind != "seat":
                return mark(kind, value)
            player = self.players.get(int(value))
            return player.mention if player else self.ruleset.seat_title(int(value))

        return render(text, str, fill)

    def press(self, name: str, /, **args: str) -> Press:
        return Press(command=name, args=args, game=self.id)

    def answer(self, name: str, /, **args: str) -> Press:
        """A press that is good only while the present prompt is open."""
        return Press(command=name, args=args, game=self.id, prompt=self.game.prompts)


async def by_id(sql: Connection, game_id: int) -> LoadedGame | None:
    return await _load(sql, await queries.games.by_id(sql, game_id))


async def in_channel(sql: Connection, channel_id: int) -> LoadedGame | None:
    """The channel's open game, or else the last one played there."""
    return await _load(sql, await queries.games.in_channel(sql, channel_id))


async def last_played(sql: Connection, guild_id: int, user_id: int, ruleset: AnyRuleset) -> LoadedGame | None:
    """A user's latest game in a server that was played to a result."""
    for game_id in await queries.games.finished_by(sql, guild_id, user_id, ruleset.name, most=10):
        loaded = await by_id(sql, game_id)
        if loaded and loaded.game.outcome and loaded.game.outcome.played_out:
            return loaded
    return None


async def entries(sql: Connection, loaded: LoadedGame, first: int = 1, exchange: int | None = None) -> list[Entry]:
    """The log as far as the game was loaded, from one entry on or for one exchange."""
    return parsed(await stored_log(sql, loaded, first, exchange))


async def stored_log(sql: Connection, loaded: LoadedGame, first: int = 1, exchange: int | None = None) -> list[str]:
    """The same as it is stored, for a worker to read."""
    return await queries.games.read_log(sql, loaded.id, first, loaded.entries, exchange)


def parsed(stored: Sequence[str]) -> list[Entry]:
    return [Entry.model_validate_json(entry) for entry in stored]


async def _load(sql: Connection, row: queries.games.Game | None) -> LoadedGame | None:
    if row is None:
        return None
    try:
        ruleset = RULESETS[row.ruleset]
        if (saved := _recent.find(row.id, row.snapshot)) is None:
            saved = Saved(row.snapshot, snapshot.load(ruleset, row.snapshot))
            _recent.keep(row.id, saved)
    except (Refusal, ValueError, KeyError, TypeError) as error:
        logger.error("game=%s cannot be read: %s", row.id, error)
        reason = error.reason if isinstance(error, Refusal) else "This game's saved state is damaged. Tell the host."
        raise Unreadable(f"{reason} (Game {row.id})") from None
    seated = await queries.games.seats_of(sql, row.id)
    judges = await queries.tournaments.judges(sql, row.tournament_id) if row.tournament_id else ()
    return LoadedGame(
        id=row.id,
        place=Place(row.guild_id, row.channel_id),
        ruleset=ruleset,
        game=snapshot.sharing_position(saved.game),
        saved=saved,
        players={seat.seat: User(id=seat.user_id, name=seat.name) for seat in seated},
        version=row.version,
        entries=row.entries,
        head=row.head,
        moved_at=row.moved_at,
        tournament_id=row.tournament_id,
        judges=tuple({*judges} - {seat.user_id for seat in seated}),
        clocks={seat.seat: TotalClock.model_validate_json(seat.clock) for seat in seated if seat.clock},
    )


async def save_clock(sql: Connection, loaded: LoadedGame, seat: Seat, clock: TotalClock) -> None:
    loaded.clocks[seat] = clock
    await queries.games.set_clock(sql, loaded.id, seat, clock.model_dump_json())
