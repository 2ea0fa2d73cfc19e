"""What table mode asks in order to keep the score."""

from engine.common.language import later
from engine.common.stored import Seat
from engine.timing.events import Outcome
from rules.voidsiege.model.battle import SIDES, Battle
from rules.voidsiege.model.words import tr

END_THE_GAME, ENTER_AGAIN, NEITHER = later("End the game"), later("Enter the VP again"), "Neither"
UNIT_DESTROYED, WHICH_UNIT, WHO_WON = later("Unit destroyed"), later("Which unit was destroyed?"), later("Who won?")
DRAW = later("A draw")
TIE = later("the game ends level on VP. Which side has more hit points left?")


def points(vp: int) -> str:
    return f"{vp:+} VP" if vp else tr("No VP")


def score(battle: Battle, seat: Seat) -> str:
    return tr("what did {sides} score in turn {turn}?", sides=SIDES[seat], turn=battle.turn)


def result(outcome: Outcome) -> str:
    score = tr(
        "Red has {scores} VP and Blue has {other_scores}", scores=outcome.scores[0], other_scores=outcome.scores[1]
    )
    if outcome.winners:
        return tr("{score}, so {sides} wins. Is that right?", score=score, sides=SIDES[outcome.winners[0]])
    return tr("{score}, so it is a draw. Is that right?", score=score)


def asking_for_result(result: str) -> str:
    """Words to follow "asks to"."""
    return tr("end the game as a win for {result}", result=result) if result in SIDES else tr("end the game as a draw")
