"""The three things a player can say to a prompt."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from engine.common.stored import Stored


class Declaration(Stored):
    """A command or maneuver. The fields are the same for every game; its ruleset gives them meaning."""

    verb: Literal["declare"] = "declare"
    command: str = ""
    unit: str | None = None
    target: str | None = None
    to: str | None = None
    charge: bool = False
    weapon: str | None = None
    option: str | None = None
    say: str | None = None
    anyway: bool = False
    """Its player has seen a warning, and means it."""

    def but(self, **changes: object) -> "Declaration":
        return self.model_copy(update=changes)


class Pass(Stored):
    verb: Literal["pass"] = "pass"


class Choice(Stored):
    verb: Literal["choose"] = "choose"
    option: str


Answer = Annotated[Declaration | Pass | Choice, Field(discriminator="verb")]

DRAFT_FIELDS = ("command", "unit", "target", "to", "weapon", "option")
"""The order in which a guided declaration is filled in."""

Arrow = tuple[int, int]
"""A direction on a map, as steps across and down."""
ARROWS: list[Arrow] = [(across, down) for down in (-1, 0, 1) for across in (-1, 0, 1) if across or down]


@dataclass(frozen=True)
class Suggestion:
    """A value that is legal now for one field of a declaration, or for a choice."""

    value: str
    note: str = ""
    secret: bool = False
    """Shown to its owner only."""
    shown: str = ""
    """What to show in place of a value that is only an id. Such suggestions are already ranked and narrowed."""
    at: tuple[float, float] | None = None
    """Where a destination is, on the game's map."""
    wording: str = ""
    """Our words for the value. They may be reworded, while the value is what buttons and the log hold."""
    hopeless: bool = False
    """It is legal but can do next to nothing, so menus keep it behind More."""

    @property
    def label(self) -> str:
        return self.wording or self.value
