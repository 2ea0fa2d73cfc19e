"""Why a game ended, in words: the causes that any game can have, and then its ruleset's own."""

from engine.game.ruleset import AnyRuleset
from engine.timing.events import Outcome

_CAUSES = {
    "conceded": "{seat} concedes",
    "everyone-left": "everyone left",
    "called-off": "the game was called off",
    "abandoned": "it was abandoned",
    "channel-deleted": "its channel was deleted",
    "no-thread": "its thread could not be made",
    "declined": "the challenge was declined",
    "lapsed": "the challenge lapsed",
    "out-of-time": "{seat} ran out of time",
    "missed-activations": "{seat} missed three activations in a row",
    "thread-needed": "this thread is a tournament's table",
    "event-called-off": "the tournament has called this game off",
    "event-forfeit": "the opponent has left",
    "event-no-show": "the opponent made no move in time",
    "event-deadline": "the round is over",
    "event-judge": "a judge has ruled",
    "event-reported": "both players agree",
}


def reason(ruleset: AnyRuleset, outcome: Outcome) -> str:
    if not outcome.cause:  # Format 1 kept only the words.
        return outcome.reason
    if outcome.cause not in _CAUSES:
        return ruleset.views.ending(outcome)
    seat = ruleset.seat_title(outcome.about[0]) if outcome.about else ""
    return _CAUSES[outcome.cause].format(seat=seat)
