"""The options of a declaration, which /declare, /respond, /odds and the guided menus share."""

from typing import Annotated

from pydantic import Field

from bot.commands.framework import BUTTON_ONLY, SUGGESTED, Listing, Options, Word, Words
from bot.messages import User
from engine.common.answers import Declaration
from engine.common.language import later
from engine.parts.standing_orders import Queued

Suggested = Annotated[Word | None, SUGGESTED]
Absent = Annotated[User | None, Field(description=later("Referee: act for this absent player"))]


class Declaring(Options):
    command: Annotated[Word, SUGGESTED] = Field(description=later("The command or maneuver"))
    unit: Annotated[Listing | None, SUGGESTED] = Field(
        None, description=later("Who carries it out. Nechronica: for an Action, also several with commas, or all")
    )
    target: Suggested = Field(None, description=later("What it is aimed at"))
    to: Suggested = Field(None, description=later("Where to move"))
    say: Words | None = Field(None, description=later("Your own words, for the post"))
    charge: bool = Field(False, description=later("VoidSiege: make this command a Charge"))
    weapon: Suggested = Field(None, description=later("VoidSiege: which weapon"))
    option: Suggested = Field(None, description=later("Anything else that it lets you pick"))
    anyway: bool = Field(False, description=later("Play it despite a warning"))
    player: Absent = None

    def declaration(self) -> Declaration:
        return Declaration.model_validate(self, from_attributes=True)


class Declare(Declaring):
    repeat: bool = Field(
        False, description=later("Keep at it each time that the unit is due, until the Round or turn ends")
    )
    if_missed: Annotated[Word | None, BUTTON_ONLY] = None

    def plan(self) -> Queued:
        return Queued(declaration=self.declaration(), repeat=self.repeat, if_missed=self.if_missed or "")


def as_args(options: Declaring | Declaration) -> dict[str, str]:
    """Return what has been given, as a button carries it."""
    given = options.model_dump(exclude_defaults=True, exclude={"player"})
    return {key: str(value) for key, value in given.items()}
