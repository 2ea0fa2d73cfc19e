"""What is being done to one game, from its loading to its commit. It is only in memory."""

import secrets
from collections.abc import Awaitable, Callable

from bot.messages import REFEREE, User
from bot.services.games.loaded_game import ALONE, NOT_SAVED, Lineage, LoadedGame
from bot.services.transaction import Place, Transaction
from engine.common.actions import Join
from engine.common.language import tr
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.game import lobby, snapshot
from engine.game.ruleset import AnyRuleset
from engine.orders.autoplay import Run
from engine.timing.events import Event


class Change:
    """`loaded` is the game as it will be once this is committed. `before` and `players_before` are as it was saved."""

    def __init__(self, loaded: LoadedGame) -> None:
        self.loaded = loaded
        self.before = loaded.game
        self.players_before = dict(loaded.players)
        self.challenged_before = loaded.challenged
        self.run: Run | None = None
        """All that has been played so far. Until there is one, the game is not saved."""
        self.alongside: list[Callable[[Transaction], Awaitable[None]]] = []
        """Other checks and writes that stand or fall with this change. They come first in its transaction."""

    @classmethod
    def opening(
        cls, place: Place, ruleset: AnyRuleset, tournament_id: int | None = None, lineage: Lineage = ALONE
    ) -> "Change":
        """Begin with an empty lobby, which gets its id when it is committed."""
        game = snapshot.new_game(ruleset, secrets.token_hex(32))
        return cls(LoadedGame(NOT_SAVED, place, ruleset, game, {}, tournament_id=tournament_id, lineage=lineage))

    @property
    def events(self) -> list[Event]:
        return [event for applied, _ in self.run.played for event in applied.events] if self.run else []

    def seat(self, user: User, own: Seat | None = None) -> Join:
        """Give a user the next free seat, or her own from an earlier game. The caller must play the action."""
        loaded = self.loaded
        if (taken := loaded.seat_of(user.id)) is not None:
            raise Refusal(
                tr("You are already in this game, as {seat_title}.", seat_title=loaded.ruleset.seat_title(taken))
            )
        kept_for = loaded.challenged
        if kept_for and kept_for.id != user.id and len(loaded.players) + 1 >= loaded.ruleset.max_seats:
            raise Refusal(
                tr("That seat is kept for {kept_for}. /game new opens a game of your own.", kept_for=kept_for.mention)
            )
        occupied = loaded.game.model_copy(update={"seats": [*loaded.players, *loaded.game.seats]})
        seat = lobby.free_seat(loaded.ruleset, occupied) if own is None else own
        loaded.players[seat] = user
        return Join(seat=seat, practice=user == REFEREE)

    def add(self, run: Run) -> None:
        """Take on a run that was played from the game as it now stands."""
        self._check_empty_seats(run)
        if self.run:
            run.played[:0] = self.run.played
            run.notices[:0] = self.run.notices
            run.hints[:0] = self.run.hints
        self.run = run
        self.loaded.game = run.game

    def _check_empty_seats(self, run: Run) -> None:
        """A forgotten player's units must stay out of play, where they would await an answer from nobody."""
        loaded = self.loaded
        in_play = loaded.ruleset.rosters.has_units_in_play
        for empty in set(loaded.game.seats) - set(loaded.players):
            if in_play(run.game.state, empty) and not in_play(loaded.game.state, empty):
                raise Refusal(
                    tr(
                        "{seat_title} has left for good, so nobody could play that unit.",
                        seat_title=loaded.ruleset.seat_title(empty),
                    )
                )
