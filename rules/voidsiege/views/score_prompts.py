"""What table mode asks in order to keep the score."""

from engine.common.stored import Seat
from engine.timing.events import Outcome
from rules.voidsiege.model.battle import SIDES, Battle

END_THE_GAME, ENTER_AGAIN, NEITHER = "End the game", "Enter the VP again", "Neither"
UNIT_DESTROYED, WHICH_UNIT, WHO_WON = "Unit destroyed", "Which unit was destroyed?", "Who won?"
DRAW = "A draw"
TIE = "the game ends level on VP. Which side has more hit points left?"


def points(vp: int) -> str:
    return f"{vp:+} VP" if vp else "No VP"


def score(battle: Battle, seat: Seat) -> str:
    return f"what did {SIDES[seat]} score in turn {battle.turn}?"


def result(outcome: Outcome) -> str:
    score = f"Red has {outcome.scores[0]} VP and Blue has {outcome.scores[1]}"
    if outcome.winners:
        return f"{score}, so {SIDES[outcome.winners[0]]} wins. Is that right?"
    return f"{score}, so it is a draw. Is that right?"


def asking_for_result(result: str) -> str:
    """Words to follow "asks to"."""
    return f"end the game as a win for {result}" if result in SIDES else "end the game as a draw"
