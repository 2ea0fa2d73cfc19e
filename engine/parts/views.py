"""A game's words and pictures. No rule reads them, so they can be reworded without changing any game."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic

from engine.common.answers import Declaration, Suggestion
from engine.common.picture import Picture
from engine.common.stored import Seat
from engine.timing.agenda import S
from engine.timing.events import Event, Outcome


class Views(Generic[S]):
    guide = ""
    """How to play, for a newcomer."""
    typing_hints: Mapping[str, str] = {}
    """For a field of a declaration that may be typed, what it takes."""
    in_chapters = False
    """Play is told on one card for each chapter, which grows by edits. Otherwise each move has a card."""

    def shown(self, name: str) -> str:
        """Return one of the game's own names in the spoken language. Any other name stays as it is."""
        return name

    def narrate(self, events: Sequence[Event]) -> list[str]:
        """Lines for a run of this game's own events, leaving nothing out. /why explains them one by one."""
        return []

    def tell(self, events: Sequence[Event]) -> list[str]:
        """The same for a card: the outcome first, and only what mattered.

        Lines marked with `markup.detail` are hidden from some players, so the others must tell every outcome.
        """
        return self.narrate(events)

    def mid_story(self, state: S) -> bool:
        """Whether the open prompt interrupts something that should read as one story."""
        return False

    def unfinished(self, events: Sequence[Event]) -> Sequence[Event]:
        """The last of these events, from where that story began."""
        return []

    def tell_chapter(self, events: Sequence[Event], shared: Callable[[Event], list[str]]) -> list[str]:
        """Tell a chapter in order. `shared` words each event that every game has, such as a timeout."""
        return []

    def chapter_starts(self, events: Sequence[Event]) -> list[int]:
        """Find the places in these events where a chapter begins. None may hold more than one exchange."""
        return []

    def lead_in(self, events: Sequence[Event]) -> list[Event]:
        """Pick those of a chapter's events that are told again if it runs on to another card."""
        return []

    def worth_a_picture(self, events: Sequence[Event]) -> bool:
        """Say whether the card of this finished chapter should show the board."""
        return False

    def recap(self, state: S, events: Sequence[Event], since: Sequence[Event], lines: list[str]) -> list[str]:
        """Add to a finished chapter's lines how things stood at its end. The events `since` have happened after it."""
        return lines

    def colour(self, state: S, events: Sequence[Event]) -> int | None:
        """For the card that tells these events."""
        return None

    def standing(self, state: S) -> str:
        """The situation, for a card's small print."""
        return ""

    def summary(self, state: S, events: Sequence[Event]) -> list[str]:
        """For the last card, given the whole game."""
        return []

    def on_average(self, ends: Sequence[S]) -> list[str]:
        """For an estimate, given how each simulated game ended."""
        return []

    def in_text(self, state: S) -> str:
        """The board for a terminal, in a font of fixed width."""
        return self.board(state)

    def lobby_menus(self) -> Mapping[str, Sequence[Suggestion]]:
        """The settings that the lobby offers, with their values."""
        return {}

    def ending(self, outcome: Outcome) -> str:
        """Why the game ended, for a cause of its own, to follow "Ann wins:"."""
        return outcome.cause

    def board(self, state: S) -> str:
        return ""

    def board_differs(self, before: S, after: S) -> bool:
        """Every move asks this, so a game with a long board should have a quicker way to tell."""
        return self.board(before) != self.board(after)

    def turn(self, state: S) -> int:
        """The number of the turn or Round. The opening board is brought up to date when this changes."""
        return 0

    def sheet(self, state: S, unit: str, viewer: Seat | None) -> str:
        """One unit in full, as far as `viewer` may see it."""
        return unit

    def has_picture(self, state: S) -> bool:
        return False

    def picture(self, state: S) -> Picture | None:
        return None

    def overview(self, state: S) -> Picture | None:
        """Draw the picture for /board, which may take in more than a card's."""
        return self.picture(state)

    def unit_in_view(self, state: S, unit: str) -> tuple[str, Picture] | None:
        """Say and draw what one unit can reach, see and threaten."""
        return None

    def destinations(self, state: S, draft: Declaration, places: Mapping[str, tuple[float, float]]) -> Picture | None:
        """The picture with a unit's reach, and these places marked."""
        return None

    def report(self, state: S, names: Mapping[Seat, str]) -> dict[str, Any]:
        """This game's keys in `referee play --json`."""
        return {}
