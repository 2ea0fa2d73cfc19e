"""The two ways of asking: declare something, or choose from a list."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar

from engine.common.answers import Answer, Arrow, Choice, Declaration, Pass, Suggestion
from engine.common.glossary import shown_in
from engine.common.language import commas, labelled, listing, sentences, tr
from engine.common.markup import player
from engine.common.names import match
from engine.common.picture import Picture
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.common.typed_text import split_list
from engine.timing.agenda import Play, PromptKind, PromptStep, S


class DeclareStep(PromptStep[S]):
    """An activation or a window: the awaited seats may declare something."""

    @abstractmethod
    def options(self, state: S, seat: Seat) -> Iterator[Declaration]:
        """Complete declarations that would be accepted now."""

    @abstractmethod
    def suggest(self, state: S, seat: Seat, draft: Declaration, field: str) -> list[Suggestion]:
        """The legal values of one field, given the fields before it. Empty if it does not apply."""

    @abstractmethod
    def preview(self, state: S, seat: Seat, declaration: Declaration) -> str:
        """What declaring this would mean, or the refusal that it would meet."""

    def places(self, state: S, seat: Seat, draft: Declaration) -> list[Suggestion]:
        """List the few points on a map that are worth offering as `to`, in place of its suggestions."""
        return []

    def nudges(self, state: S, seat: Seat, declaration: Declaration, step: float) -> dict[Arrow, str]:
        """Return the `to` that is a step away in each direction, where that is legal."""
        return {}

    def has_picture(self, state: S, declaration: Declaration) -> bool:
        """Say whether its preview has a picture, which spares a worker the question."""
        return False

    def picture(self, state: S, seat: Seat, declaration: Declaration) -> Picture | None:
        """Draw what a legal declaration would do."""
        return None

    @abstractmethod
    def declare(self, play: Play[S], seat: Seat, declaration: Declaration) -> None: ...

    @abstractmethod
    def decline(self, play: Play[S], seat: Seat) -> None: ...

    @property
    def declining(self) -> str:
        """What the button for a pass says."""
        return tr("Pass")

    def offers(self, state: S, seat: Seat, command: str) -> bool:
        return any(each.value == command for each in self.suggest(state, seat, Declaration(), "command"))

    def shortcuts(self, state: S, seat: Seat) -> list[tuple[Suggestion, Declaration]]:
        """Routine declarations, complete and best first, that spare a player the questions."""
        return []

    def openers(self, state: S, seat: Seat) -> list[str]:
        """Units to offer as buttons, each beginning a declaration of its own."""
        return []

    takes_groups: ClassVar[bool] = False
    """Whether several units can be given the same declaration at once."""

    def units_named(self, state: S, seat: Seat, typed: str) -> list[str]:
        """List the units that a declaration's `unit` stands for, in the order in which they are to declare."""
        return [typed]

    def needs_preview(self, state: S) -> bool:
        return True

    def may_type(self, state: S, seat: Seat, draft: Declaration, field: str) -> bool:
        """Whether values beyond the suggested ones are welcome, as with coordinates."""
        return False

    def default(self, state: S, seat: Seat) -> Answer | None:
        return Pass()

    def silence(self, state: S) -> str:
        return tr("Silence is a pass.")

    def answer(self, play: Play[S], seat: Seat, answer: Answer) -> None:
        if isinstance(answer, Choice):
            raise Refusal(tr("There is nothing to choose just now."))
        if isinstance(answer, Pass):
            self.decline(play, seat)
        else:
            self.declare(play, seat, answer)


class ChoiceStep(PromptStep[S]):
    """One player picks from a list. A choice with one possible outcome is made without asking."""

    @property
    def kind(self) -> PromptKind:
        return "choice"

    @abstractmethod
    def chooser(self, state: S) -> Seat: ...

    @abstractmethod
    def choices(self, state: S) -> Sequence[Suggestion]:
        """The default comes first. A value that may be picked twice is listed twice."""

    @abstractmethod
    def chosen(self, play: Play[S], picked: list[str]) -> None:
        """Carry on. `picked` is empty if there was nothing to choose from."""

    def picks(self, state: S) -> int:
        return 1

    def usual(self, state: S) -> Suggestion | None:
        """Name a choice that keeps a button of its own when the others go into a menu."""
        return None

    def spelling(self, state: S, typed: str) -> str:
        """Turn another name for a choice into the listed one."""
        return typed

    def quoted(self, state: S, choice: Suggestion) -> str:
        """Name a choice as a sentence quotes it."""
        return shown_in(state)(choice.label)

    def awaited(self, state: S) -> list[Seat]:
        values = [choice.value for choice in self.choices(state)]
        real = len(set(values)) > 1 and 0 < self.picks(state) < len(values)
        return [self.chooser(state)] if real else []

    def run(self, play: Play[S]) -> None:
        self.chosen(play, self._first(play.state))

    def default(self, state: S, seat: Seat) -> Answer | None:
        return Choice(option=", ".join(self._first(state)))

    def silence(self, state: S) -> str:
        first = self.choices(state)[: self.picks(state)]
        if any(choice.secret for choice in first):
            return tr("Silence takes the default.")
        return tr("Silence means {choice}.", choice=listing(self.quoted(state, choice) for choice in first))

    def answer(self, play: Play[S], seat: Seat, answer: Answer) -> None:
        left, wanted = [choice.value for choice in self.choices(play.state)], self.picks(play.state)
        shown = shown_in(play.state)
        if not isinstance(answer, Choice):
            raise Refusal(
                tr(
                    "A choice comes first. Use /choose with {choices}.",
                    choices=listing(map(shown, dict.fromkeys(left)), "or"),
                )
            )
        typed = [answer.option] if wanted == 1 else split_list(answer.option)
        if len(typed) != wanted:
            raise Refusal(
                tr(
                    "Choose exactly {wanted}, separated by commas, from: {left}.",
                    wanted=wanted,
                    left=commas(map(shown, left)),
                )
            )
        picked = []
        for word in typed:
            spelt = self.spelling(play.state, word)
            picked.append(match(spelt, dict.fromkeys(left), tr("remaining choice"), shown=shown))
            left.remove(picked[-1])
        self.chosen(play, picked)

    def _first(self, state: S) -> list[str]:
        return [choice.value for choice in self.choices(state)[: self.picks(state)]]


class SimultaneousChoices(PromptStep[S]):
    """Choices that do not depend on each other, so that nobody waits for another player's turn to choose."""

    @abstractmethod
    def remaining(self) -> list[Any]:
        """The `ChoiceStep`s not yet made. The subclass stores them, since only it knows their types."""

    @property
    def kind(self) -> PromptKind:
        return "choice"

    def awaited(self, state: S) -> list[Seat]:
        each = [step.awaited(state) for step in self.remaining()]
        return sorted({seat for seats in each for seat in seats}) if all(each) else []

    def run(self, play: Play[S]) -> None:
        if foregone := next((step for step in self.remaining() if not step.awaited(play.state)), None):
            self.remaining().remove(foregone)
            play.push(foregone, self)

    def facing(self, state: S, seat: Seat) -> PromptStep[S]:
        step: PromptStep[S] = next(step for step in self.remaining() if step.chooser(state) == seat)
        return step

    def disturbs(self, answer: Answer) -> bool:
        return False

    def situation(self, state: S) -> list[str]:
        steps = {seat: self.facing(state, seat) for seat in self.awaited(state)}
        if len(steps) == 1:
            return steps.popitem()[1].situation(state)
        return [
            "• " + labelled(player(seat), sentences(step.question(state), step.silence(state)))
            for seat, step in steps.items()
        ]

    def question(self, state: S) -> str:
        first, *others = self.awaited(state)
        return tr("each of you has a choice to make.") if others else self.facing(state, first).question(state)

    def default(self, state: S, seat: Seat) -> Answer | None:
        return self.facing(state, seat).default(state, seat)

    def silence(self, state: S) -> str:
        first, *others = self.awaited(state)
        return tr("Silence takes the default.") if others else self.facing(state, first).silence(state)

    def answer(self, play: Play[S], seat: Seat, answer: Answer) -> None:
        step = self.facing(play.state, seat)
        self.remaining().remove(step)
        play.push(self)
        step.answer(play, seat, answer)
