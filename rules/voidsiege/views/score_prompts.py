"""What table mode asks in order to keep the score."""

from engine.common.language import later
from engine.common.stored import Seat
from engine.timing.events import Outcome
from rules.voidsiege.model.battle import SIDES, Battle
from rules.voidsiege.model.words import shown, tr

END_THE_GAME, ENTER_AGAIN, NEITHER = later("End the game"), later("Enter the VP again"), later("Neither")
UNIT_DESTROYED, WHICH_UNIT, WHO_WON = later("Unit destroyed"), later("Which unit was destroyed?"), later("Who won?")
DRAW = later("A draw")
TIE = later("the game ends level on VP. Which side has more hit points left?")


def points(vp: int) -> str:
    return f"{vp:+} VP" if vp else shown("No VP")  # not shown


def score(battle: Battle, seat: Seat) -> str:
    return tr("what did {side} score in turn {turn}?", side=SIDES[seat], turn=battle.turn)


def result(outcome: Outcome) -> str:
    red, blue = outcome.scores[0], outcome.scores[1]
    if outcome.winners:
        return tr(
            "Red has {red} VP and Blue has {blue}, so {side} wins. Is that right?",
            red=red,
            blue=blue,
            side=SIDES[outcome.winners[0]],
        )
    return tr("Red has {red} VP and Blue has {blue}, so it is a draw. Is that right?", red=red, blue=blue)


def asking_for_result(result: str) -> str:
    """Words to follow "asks to"."""
    return tr("end the game as a win for {result}", result=result) if result in SIDES else tr("end the game as a draw")
