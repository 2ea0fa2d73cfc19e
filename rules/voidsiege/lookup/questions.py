"""The yes-or-no questions that can be played out."""

from dataclasses import dataclass
from typing import Literal

When = Literal["before", "after", "together"]


@dataclass(frozen=True)
class Follows:
    first: str
    second: str
    as_response: bool = False
    next_turn: bool = False
    blocks: bool = False
    """It is asked the other way about: does the first block the second?"""
    original: str | None = None
    """The enemy's command that the second answers, if the question names it."""
    also: str | None = None
    """Another command that the unit gave, before the first."""


@dataclass(frozen=True)
class Answers:
    original: str | None
    response: str | None
    """None, here or in `original`, is any command."""
    by: Literal["Target", "Friend"] | None = None


@dataclass(frozen=True)
class Resolves:
    response: str
    when: When
    original: str
    part: Literal["move", "dice"] | None = None
    """The part of the original that is asked about, if it is not the whole."""


@dataclass(frozen=True)
class Precedes:
    """Two steps of one command."""

    first: str
    second: str
    command: str = "Shoot"


@dataclass(frozen=True)
class Activates:
    command: str
    never: bool = False
    """It is asked the other way about: is it only ever a response?"""


@dataclass(frozen=True)
class Carries:
    command: str


@dataclass(frozen=True)
class AnswersLate:
    response: str
    must_be_early: bool = False
    """It is asked the other way about."""


@dataclass(frozen=True)
class AnswersTwice:
    original: str


@dataclass(frozen=True)
class Cancels:
    response: str
    original: str
    ever: bool
    """It asks whether it can, and not whether it does."""
    goes_on: bool = False
    """It is asked the other way about: does the original still happen?"""


@dataclass(frozen=True)
class Stacks:
    one: str
    other: str


@dataclass(frozen=True)
class Restricts:
    command: str
    restrictions: tuple[str, ...] = ()


@dataclass(frozen=True)
class StopsCriticals:
    command: str
    attack: str = "Shoot"
    get_through: bool = False
    """It is asked the other way about."""


@dataclass(frozen=True)
class Point:
    """One point of the rules, by the name of its fact."""

    fact: str
    opposite: bool = False
    commands: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()

    @property
    def command(self) -> str:
        return self.commands[0] if self.commands else ""


Question = (
    Follows
    | Answers
    | Resolves
    | Precedes
    | Activates
    | Carries
    | AnswersLate
    | AnswersTwice
    | Cancels
    | Stacks
    | Restricts
    | StopsCriticals
    | Point
)
