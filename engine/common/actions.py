"""Everything that can happen to a game from outside."""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from engine.common.answers import Answer
from engine.common.stored import Seat, Stored


class Act(Stored):
    at: int = 0
    """Seconds since 1970."""


class Join(Act):
    action: Literal["join"] = "join"
    seat: Seat
    practice: bool = False
    """The practice opponent takes it."""


class Leave(Act):
    action: Literal["leave"] = "leave"
    seat: Seat


class Enlist(Act):
    """Put units, as a ruleset read them, on a seat's roster."""

    action: Literal["enlist"] = "enlist"
    seat: Seat
    units: list[dict[str, Any]]
    replace: bool = False


class Dismiss(Act):
    action: Literal["dismiss"] = "dismiss"
    seat: Seat
    unit: str


class Configure(Act):
    action: Literal["configure"] = "configure"
    setting: str
    value: str


class Start(Act):
    action: Literal["start"] = "start"
    first: Seat | None = None


class Reply(Act):
    """An answer to the open prompt. Typed, timed-out and automatic answers all take this one path."""

    action: Literal["reply"] = "reply"
    seat: Seat
    answer: Answer
    origin: Literal["player", "timeout", "order", "referee"] = "player"
    due: int | None = None
    """The deadline that it beat, which a free undo goes back to."""
    prompt: int | None = None
    """The prompt that the player was looking at, when that is known."""
    responding: bool | None = None
    """True must be in a window, so a late response never becomes an activation. False must not be."""
    joined: bool = False
    """It was made together with the seat's last move, so an undo takes both back."""


class Concede(Act):
    action: Literal["concede"] = "concede"
    seat: Seat


class Correct(Act):
    """A ruling or a correction. The ruleset gives the words their meaning."""

    action: Literal["correct"] = "correct"
    what: str
    unit: str | None = None
    value: str | None = None


class End(Act):
    """Stop the game from outside its rules."""

    action: Literal["end"] = "end"
    cause: str = ""
    about: list[Seat] = []
    reason: str = ""
    """Only in format 1, which kept the cause as words."""
    winners: list[Seat] | None = None
    """None calls it off with no result. Nobody is a draw."""


class Amend(Act):
    """Take on a table's own rules, as a ruleset read them."""

    action: Literal["amend"] = "amend"
    content: dict[str, Any]


class Undo(Act):
    action: Literal["undo"] = "undo"
    seat: Seat


class Pause(Act):
    """Stop the clocks. Players may still move."""

    action: Literal["pause"] = "pause"


class Resume(Act):
    action: Literal["resume"] = "resume"


class Extend(Act):
    """Draw on a seat's time bank."""

    action: Literal["extend"] = "extend"
    seat: Seat
    seconds: int


class Substitute(Act):
    action: Literal["substitute"] = "substitute"
    seat: Seat
    voluntary: bool = False
    """The seat's own player handed it over."""
    practice: bool = False
    """The practice opponent takes it."""


class Reseed(Act):
    """The game has been restored from a backup, so players may have seen its next dice, or even its seed."""

    action: Literal["reseed"] = "reseed"
    seed: str


class Deed(Act):
    """Something that a player does between battles. The ruleset gives the words their meaning."""

    action: Literal["deed"] = "deed"
    seat: Seat
    what: str
    unit: str | None = None
    value: str | None = None
    to: str | None = None


class CarryOn(Act):
    """Open a lobby with what a ruleset kept from the last battle."""

    action: Literal["carry-on"] = "carry-on"
    record: dict[str, Any]


class Narrate(Act):
    action: Literal["narrate"] = "narrate"
    seat: Seat
    words: str


Request = Undo | Pause | End | Configure | Correct | Amend | Deed
"""Played bare, these take effect whoever wanted them. A player's go through `Propose`."""


class Propose(Act):
    action: Literal["propose"] = "propose"
    seat: Seat
    wish: Annotated[Request, Field(discriminator="action")]


class Agree(Act):
    action: Literal["agree"] = "agree"
    seat: Seat
    yes: bool = True
    proposal: int | None = None


_Setup = Join | Leave | Enlist | Dismiss | CarryOn | Start
Action = Annotated[
    _Setup | Reply | Concede | Request | Resume | Extend | Substitute | Propose | Agree | Reseed | Narrate,
    Field(discriminator="action"),
]
ACTIONS: TypeAdapter[Action] = TypeAdapter(Action)
