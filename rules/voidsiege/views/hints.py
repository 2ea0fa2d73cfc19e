"""What a first game explains, each thing when it first shows."""

from collections.abc import Iterator, Sequence

from engine.common.language import later
from engine.parts.opponent import Hint
from engine.timing.events import Event
from rules.voidsiege.model import events
from rules.voidsiege.model.words import tr
from rules.voidsiege.views.exchange_story import without_idle_reasons

_BY_RULE = {
    "vs.time.sequence": later(
        "Any command can be answered once. The original resolves first, and the response after it."
    ),
    "vs.time.x-defend": later("Defend is an exception: it resolves before the attack that it answers."),
    "vs.time.x-covering": later("Covering Fire is an exception: it shoots first, so the attacker's dead do not fire."),
    "vs.time.x-intervene": later(
        "Intervene is an exception: it moves before the Charge, which may then change its target."
    ),
    "vs.time.move-first": later("A command's movement comes first, even ahead of Defend and Covering Fire."),
    "vs.restrict.when": later("A unit cannot repeat what is listed as spent until the next turn."),
}
_TOKEN = Hint(
    "token",
    later("A unit gets a token for each CP spent on it this turn. A token only keeps count: the unit can act again."),
)
# These two explain words that are on the very card, so they cannot wait for a later one.
_TARGET_LOCK = Hint(
    "target-lock",
    later("Target Lock is the roll to hit, and low is good: each die at or under the number shown is a hit."),
    urgent=True,
)
_SPOILS = Hint(
    "spoils-of-war",
    later("Spoils of War: a turn's last CP cannot be answered, since the other side has none left to respond with."),
    urgent=True,
)


def hints(told: Sequence[Event]) -> Iterator[Hint]:
    return (hint._replace(text=tr(hint.text)) for hint in _in_english(told))


def _in_english(told: Sequence[Event]) -> Iterator[Hint]:
    for event in without_idle_reasons(told):
        if isinstance(event, events.TokenAssigned):
            yield _TOKEN
        elif isinstance(event, events.Locked):
            yield _TARGET_LOCK
        elif event.rule == "vs.turn.spoils":
            yield _SPOILS
        elif event.rule in _BY_RULE:
            yield Hint(event.rule, _BY_RULE[event.rule])
