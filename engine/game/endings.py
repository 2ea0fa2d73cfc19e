"""Why a game ended, in words: the causes that any game can have, and then its ruleset's own."""

from engine.common.language import later, tr
from engine.game.ruleset import AnyRuleset
from engine.timing.events import Outcome

_CAUSES = {
    "conceded": later("{seat} concedes"),
    "everyone-left": later("everyone left"),
    "called-off": later("the game was called off"),
    "abandoned": later("it was abandoned"),
    "channel-deleted": later("its channel was deleted"),
    "no-thread": later("its thread could not be made"),
    "declined": later("the challenge was declined"),
    "lapsed": later("the challenge lapsed"),
    "out-of-time": later("{seat} ran out of time"),
    "missed-activations": later("{seat} missed three activations in a row"),
    "thread-needed": later("this thread is a tournament's table"),
    "event-called-off": later("the tournament has called this game off"),
    "event-forfeit": later("the opponent has left"),
    "event-no-show": later("the opponent made no move in time"),
    "event-deadline": later("the round is over"),
    "event-judge": later("a judge has ruled"),
    "event-reported": later("both players agree"),
}


def reason(ruleset: AnyRuleset, outcome: Outcome) -> str:
    if not outcome.cause:  # Format 1 kept only the words.
        return outcome.reason
    if outcome.cause not in _CAUSES:
        return ruleset.views.ending(outcome)
    seat = ruleset.seat_title(outcome.about[0]) if outcome.about else ""
    return tr(_CAUSES[outcome.cause], seat=seat)
