"""A game's side of a campaign: play between battles, and late arrivals. By default each game stands alone."""

from dataclasses import dataclass, field
from typing import Any, Generic, Literal

from engine.common.actions import Correct, Deed
from engine.common.answers import Suggestion
from engine.common.language import later, tr
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.timing.agenda import Play, S
from engine.timing.events import Outcome

DeedField = Literal["what", "unit", "value", "to"]
_STANDS_ALONE = later("Each battle of this game stands alone. Rematch, on its last card, plays it again.")


@dataclass(frozen=True)
class Question:
    """What a deed still lacks. With nothing offered, the answer is typed."""

    about: DeedField
    words: str
    offered: list[Suggestion]
    several: bool = False
    """The answer is a list with commas. What may be picked twice is offered twice."""
    shortcut: Suggestion | None = None
    """The usual answer, which gets a button of its own."""


@dataclass(frozen=True)
class Panel:
    """What a lobby shows of its campaign."""

    phase: str = ""
    """Which part of the story is being played. With none, the lobby is only being set up."""
    heading: str = ""
    """What to do now in that phase."""
    lines: list[str] = field(default_factory=list)
    deeds: dict[str, str] = field(default_factory=dict)
    """Button labels, and the deed that each begins."""
    rulings: dict[str, tuple[str, str]] = field(default_factory=dict)
    """Button labels, and the `what` and `value` of each one's correction."""
    leads_to_battle: bool = False
    """Whether Start is what ends the phase."""


class Campaigns(Generic[S]):
    carries_on = False
    """Whether one battle leads to the next, and players and units may arrive in the middle of one."""

    def record(self, state: S, outcome: Outcome) -> dict[str, Any]:
        """What a finished battle hands to the next lobby, for a `CarryOn` action."""
        raise Refusal(tr(_STANDS_ALONE))

    def carry_on(self, play: Play[S], record: dict[str, Any]) -> None:
        raise Refusal(tr(_STANDS_ALONE))

    def has_progress(self, state: S) -> bool:
        """Say whether anything has happened here that a campaign would keep."""
        return False

    def carried(self, state: S) -> list[str]:
        """The units that came from an earlier battle, which a new roster must not replace unasked."""
        return []

    def panel(self, state: S) -> Panel:
        return Panel()

    def note_scene(self, state: S) -> None:
        """Take note that a scene has been narrated."""

    def call_check(self, state: S, draft: Deed) -> Question | Correct:
        """Return the next thing to ask a referee who is calling a check, or at last her ruling."""
        raise Refusal(tr("This game has no checks for a referee to call."))

    def enlist_late(self, play: Play[S], seat: Seat, units: list[dict[str, Any]]) -> None:
        raise Refusal(tr("Rosters are locked: the game has started."))

    def complete(self, state: S, draft: Deed) -> tuple[Deed, Question | None]:
        """The deed with whatever goes without saying filled in, and the next thing to ask, if any."""
        raise Refusal(tr(_STANDS_ALONE))

    def suggest(self, state: S, draft: Deed, about: DeedField) -> list[Suggestion]:
        return []

    def needs_consent(self, deed: Deed) -> bool:
        """Whether the referee must agree to it."""
        return False

    def describe(self, deed: Deed) -> str:
        """Words to follow "asks to"."""
        return deed.what

    def do(self, play: Play[S], deed: Deed) -> None:
        raise Refusal(tr(_STANDS_ALONE))

    def follow_up(self, state: S, done: Deed) -> Question | None:
        """After a deed that is usually done several times over: the next `value`, while there is one."""
        return None
