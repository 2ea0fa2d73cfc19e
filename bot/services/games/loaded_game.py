"""A game together with its place and its players. Workers import this, so it knows nothing of the database."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.messages import Press, User, people
from bot.services.games.deadline import SeatDeadline, TotalClock
from bot.services.games.recent import Saved, recent
from bot.services.transaction import Place
from engine.common.durations import DAY
from engine.common.markup import with_names
from engine.common.stored import Seat
from engine.game import snapshot
from engine.game.clock_settings import MAX_LAPSES
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame

NOT_SAVED = 0
"""The id of a game that is not in the database yet."""
FORSAKEN = 30 * DAY
CHALLENGE_LASTS = 2 * DAY
_LARGE = 50_000
"""Characters of snapshot. The largest starter game has about half as many."""


class Lineage(NamedTuple):
    """How a game follows from earlier ones."""

    campaign: int | None = None
    """The first game of the campaign that it carries on."""
    rematch: bool = False


ALONE = Lineage()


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
    lineage: Lineage = ALONE
    opened_in: int | None = None
    """The channel that has its line, if it was given a thread of its own outside a tournament."""
    challenged: User | None = None
    """The member for whom the lobby keeps a seat."""
    judges: tuple[int, ...] = ()
    """The tournament's judges who have no seat in this game."""
    clocks: dict[Seat, TotalClock] = field(default_factory=dict)
    deadlines: dict[Seat, SeatDeadline] = field(default_factory=dict, compare=False)
    """As they were when it was loaded. Posting starts them without the game's lock."""
    saved: Saved | None = field(default=None, compare=False, repr=False)
    """The game as it was last read or saved."""

    def __getstate__(self) -> dict[str, object]:
        """A worker needs the game only once."""
        return vars(self) | {"saved": None}

    @property
    def large(self) -> bool:
        """Whether even ordinary work on it is too slow for the event loop."""
        return self.saved is not None and len(self.saved.snapshot) > _LARGE

    @property
    def awaits_thread(self) -> bool:
        """Whether its thread is yet to be made. Until then its place is no channel, and nothing is posted there."""
        return self.place.channel_id < 0

    @property
    def campaign(self) -> int:
        """The id of its campaign's first game, which may be its own."""
        return self.lineage.campaign or self.id

    def closing_times(self, now: float) -> dict[Seat, float]:
        """Say when each awaited seat's time runs out, supposing that a clock which has not started starts now."""
        return {seat: deadline.deadline_from(now) or now for seat, deadline in self.deadlines.items()}

    def board(self) -> str:
        return self.ruleset.views.board(self.game.state)

    def note_saved(self, text: str) -> None:
        self.saved = Saved(text, snapshot.sharing_position(self.game))
        recent.keep(self.id, self.saved)

    def abandoned_for(self, seat: Seat, now: float) -> bool:
        """Whether the others have left this seat waiting for so long that it need not ask them."""
        game = self.game
        if any(count >= MAX_LAPSES for other, count in game.lapses.items() if other != seat):
            return True
        window = game.clock.window or 0
        banked = max((game.bank_used.get(other, 0) for other in game.waiting), default=0)
        long_enough = FORSAKEN if game.paused else max(7 * DAY, 2 * window, window + banked)
        return game.waiting != [seat] and now - self.moved_at >= long_enough

    def forsaken(self, now: float) -> bool:
        """Whether anyone may clear it out of its channel."""
        rules, state = self.ruleset.campaigns, self.game.state
        bare_lobby = self.game.status == "lobby" and not (rules.panel(state).phase or rules.has_progress(state))
        return now - self.moved_at >= (2 * DAY if bare_lobby else FORSAKEN) and not self.tournament_id

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat, player in self.players.items() if player.id == user_id), None)

    def named(self, text: str) -> str:
        """The text with each seat replaced by whoever sits there."""

        def name(seat: Seat) -> str:
            player = self.players.get(seat)
            return player.mention if player else self.ruleset.seat_title(seat)

        return with_names(text, name)

    def press(self, name: str, /, **args: str) -> Press:
        return Press(command=name, args=args, game=self.id)

    def answer(self, name: str, /, **args: str) -> Press:
        """Make a button's press that is good only while the present prompt is open."""
        return Press(command=name, args=args, game=self.id, prompt=self.game.prompts)


def can_be_rated(loaded: LoadedGame) -> bool:
    """A game against the bot or on one phone cannot, whatever its setting says."""
    players = list(loaded.players.values())
    return len(people(players)) == len(players) and not loaded.ruleset.one_phone(loaded.game.state)
