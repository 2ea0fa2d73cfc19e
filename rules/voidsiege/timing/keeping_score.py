"""Table mode: at a turn's end each player enters her VP, and a result is confirmed before it stands."""

import re
from typing import Literal

from engine.common import names
from engine.common.answers import Answer, Choice, Declaration, Suggestion
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.common.typed_text import normalise
from engine.timing.agenda import Play, PromptStep, Step
from engine.timing.prompts import ChoiceStep
from rules.voidsiege.mechanics import scoring
from rules.voidsiege.model.battle import SEATS, SIDES, Battle, opponent
from rules.voidsiege.model.correction_events import ScoreEntered, ScoreReopened
from rules.voidsiege.model.words import find, tr
from rules.voidsiege.views import score_prompts

END, AGAIN, LEVEL = "end", "again", "level"
_WORDED = {score_prompts.END_THE_GAME: END, score_prompts.ENTER_AGAIN: AGAIN, score_prompts.NEITHER: LEVEL}
_FIGURE = re.compile(r"([+-]?\d{1,2}) ?(?:VP)?", re.IGNORECASE)


def steps(battle: Battle) -> list[Step[Battle]]:
    """Whoever begins the next turn is asked first."""
    if battle.measured or not battle.scenario.number:
        return []
    seats = [battle.next_to_begin, opponent(battle.next_to_begin)]
    return [EnterScore(seats=seats), ConfirmResult(before=list(battle.vp))]


class EnterScore(ChoiceStep[Battle]):
    step: Literal["enter-score"] = "enter-score"
    seats: list[Seat]
    """Those still to be asked."""

    def chooser(self, state: Battle) -> Seat:
        return self.seats[0]

    def choices(self, state: Battle) -> list[Suggestion]:
        possible = sorted(scoring.possible_in_turn(state, self.seats[0]), key=bool)
        return [Suggestion(str(points), wording=score_prompts.points(points)) for points in possible]

    def question(self, state: Battle) -> str:
        return score_prompts.score(state, self.seats[0])

    def answer(self, play: Play[Battle], seat: Seat, answer: Answer) -> None:
        if isinstance(answer, Choice):
            self._enter(play, _points(answer.option))
        elif isinstance(answer, Declaration) and self._nobody_has_answered and not scoring.by_the_score(play.state):
            _play_on(play, seat, answer)
        else:
            super().answer(play, seat, answer)

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        """Nothing could score in this turn, so nobody was asked."""

    @property
    def _nobody_has_answered(self) -> bool:
        return len(self.seats) == len(SEATS)

    def _enter(self, play: Play[Battle], points: int) -> None:
        battle, seat = play.state, self.seats[0]
        # "It went otherwise" replays the last move, which is now this one.
        battle.exchange.assumed = False
        total = scoring.add(battle, seat, points)
        play.emit(ScoreEntered(seat=seat, points=points, total=total, rule="vs.gap.table-mode"))
        if self.seats[1:]:
            play.push(EnterScore(seats=self.seats[1:]))


def _points(typed: str) -> int:
    """The players are the judges of their table, so a figure that has no button is taken too."""
    if find(typed, ["No VP", "none"]):  # not shown
        return 0
    if figure := _FIGURE.fullmatch(normalise(typed)):
        return int(figure[1])
    raise Refusal(
        tr("“{typed}” is not a number of VP. Give what you scored in this turn, such as 0, 2 or -1.", typed=typed)
    )


def _play_on(play: Play[Battle], seat: Seat, declaration: Declaration) -> None:
    """Declaring the next turn's first command says that nobody has any VP to enter."""
    play.run()
    activation = play.agenda.pop()
    assert isinstance(activation, PromptStep)
    activation.answer(play, seat, declaration)


class ConfirmResult(ChoiceStep[Battle]):
    """A finished game cannot be undone, so a slip of the thumb or a false claim must not end it."""

    step: Literal["confirm-result"] = "confirm-result"
    before: list[int]
    """The VP before this turn's were entered."""

    def chooser(self, state: Battle) -> Seat:
        decided = scoring.by_the_score(state)
        return opponent(decided[0].winners[0]) if decided and decided[0].winners else state.next_to_begin

    def choices(self, state: Battle) -> list[Suggestion]:
        if not scoring.by_the_score(state):
            return []
        again = Suggestion(AGAIN, wording=tr(score_prompts.ENTER_AGAIN))
        if scoring.tie_to_break(state):
            return [Suggestion(LEVEL, wording=tr(score_prompts.NEITHER)), *map(Suggestion, SIDES), again]
        return [Suggestion(END, wording=tr(score_prompts.END_THE_GAME)), again]

    def spelling(self, state: Battle, typed: str) -> str:
        worded = names.find(typed, _WORDED, shown=tr)
        return _WORDED[worded] if worded else typed

    def question(self, state: Battle) -> str:
        decided = scoring.by_the_score(state)
        assert decided
        return tr(score_prompts.TIE) if scoring.tie_to_break(state) else score_prompts.result(decided[0])

    def chosen(self, play: Play[Battle], picked: list[str]) -> None:
        battle, decided = play.state, scoring.by_the_score(play.state)
        if decided is None:
            return
        if picked == [AGAIN]:
            battle.vp = list(self.before)
            play.emit(ScoreReopened(vp=self.before, rule="vs.gap.table-mode"))
            play.push(*steps(battle))
        elif picked[0] in SIDES:
            play.finish(scoring.outcome(battle, [SIDES.index(picked[0])], "survivors"), decided[1])
        else:
            play.finish(*decided)
