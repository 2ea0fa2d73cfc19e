"""A game's side of /ref and of house rules. By default there is nothing to correct."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from engine.common.actions import Correct
from engine.common.answers import Suggestion
from engine.common.language import keyword, keywords, tr
from engine.common.names import find, match
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.common.typed_text import normalise, split_list
from engine.timing.agenda import Play, S
from engine.uploads.user_files import Upload

(CLOSE,) = keywords("close")
"""Shuts the open prompt as if its time had run out. The engine does this one itself."""


@dataclass(frozen=True)
class Correction(Generic[S]):
    """One correction being made."""

    play: Play[S]
    given: Correct
    about: str

    @property
    def battle(self) -> S:
        return self.play.state

    @property
    def value(self) -> str:
        if self.given.value is None:
            raise Refusal(tr("Give a `value`: {about}.", about=tr(self.about)))
        return self.given.value

    @property
    def unit_name(self) -> str:
        if self.given.unit is None:
            raise Refusal(tr("Name the `unit` for {what}.", what=keyword(self.given.what)))
        return self.given.unit

    def words(self) -> list[str]:
        return split_list(self.given.value)


R = TypeVar("R", bound=Correction[Any])


@dataclass(frozen=True)
class CorrectionKind(Generic[R]):
    about: str
    correct: Callable[[R], None]
    values: tuple[str, ...] = ()


@dataclass(frozen=True)
class Ruling:
    """A correction as a control on the referee's screen. With neither `choices` nor `asks`, one tap makes it."""

    label: str
    what: str
    value: str | None = None
    choices: list[Suggestion] = field(default_factory=list)
    several: bool = False
    at_hand: bool = False
    """Its choices are a menu on the page itself, rather than behind a button."""
    asks: str = ""
    """The question that goes with `choices`, or else that of a form in which the value is typed."""
    now: bool = False
    """It is about the open prompt, and lapses with it."""


@dataclass(frozen=True)
class Screen:
    """One page of the referee's private panel."""

    lines: list[str]
    rulings: list[Ruling]
    units: list[Suggestion] = field(default_factory=list)
    """Those that have a page of their own."""


class Corrections(Generic[S]):
    kinds: Mapping[str, CorrectionKind[Any]] = {}
    correction_type: type[Correction[S]] = Correction

    def correct(self, play: Play[S], given: Correct) -> None:
        what = match(given.what, self.kinds, tr("correction"))
        kind = self.kinds[what]
        kind.correct(self.correction_type(play, given.model_copy(update={"what": what}), kind.about))

    def suggest(self, state: S, draft: Correct, field: str) -> list[Suggestion]:
        if field == "what":
            return [Suggestion(name, tr(kind.about)) for name, kind in self.kinds.items()]
        what = find(draft.what, self.kinds, shown=keyword)
        if field == "unit":
            names = self.subjects(state, what)
        else:
            names = [*self.kinds[what].values, *self.values(state, what, draft.unit)] if what else []
        return [Suggestion(name) for name in dict.fromkeys(names)]

    def subjects(self, state: S, what: str | None) -> list[str]:
        """What this kind of correction can be about."""
        return []

    def values(self, state: S, what: str, subject: str | None) -> list[str]:
        """Values to suggest, besides the kind's fixed ones."""
        return []

    def screen(self, state: S, viewer: Seat, unit: str | None) -> Screen:
        """Return the referee's overview, or one unit's page, as far as `viewer` may know it."""
        raise Refusal(tr("This game has no screen."))

    def on_the_card(self, state: S) -> list[Ruling]:
        """Corrections so routine that every activation has a button for them. Each has `choices`, and `asks`."""
        return []

    def describe(self, correction: Correct) -> str:
        """Words to follow "asks to"."""
        given = [keyword(correction.what), correction.unit, correction.value and keyword(correction.value)]
        return tr("correct the game: {correction}", correction=" · ".join(filter(None, given)))

    def taken_on_trust(self, state: S, correction: Correct) -> bool:
        """Whether one player may make this correction without asking."""
        return False

    def read_amendment(self, upload: Upload) -> dict[str, Any]:
        """A table's own rules, for an `Amend` action."""
        raise Refusal(tr("This game takes no file of house rules. Home-made things go in a roster."))

    def amend(self, play: Play[S], content: dict[str, Any]) -> None:
        raise Refusal(tr("This game takes no file of house rules."))


def number(typed: str, now: int, least: int, most: int) -> int:
    """A figure, or with a sign a change. "=-2" sets a negative figure."""
    found = re.fullmatch(r"(=?)\s*([+-]?)\s*(\d{1,4})", normalise(typed))
    if not found:
        raise Refusal(
            tr(
                "“{typed}” is not a number. Write 5 to set it, +1 or -2 to change it, or =-2 for a negative.",
                typed=typed,
            )
        )
    equals, sign, digits = found.groups()
    value = int(sign + digits)
    if sign and not equals:
        value += now
    if not least <= value <= most:
        raise Refusal(
            tr("That would make it {value}; it can be from {least} to {most}.", value=value, least=least, most=most)
        )
    return value
