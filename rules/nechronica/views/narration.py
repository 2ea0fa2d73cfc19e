"""Events into words. What happens inside an attack or a check is set in by one bar for each."""

from collections.abc import Sequence
from typing import assert_never

from engine.common.markup import bold, listing, player, plural, quote
from engine.timing.events import Event
from rules.nechronica.model import catalogue, events
from rules.nechronica.model.events import BattleEvent, Change
from rules.nechronica.views import corrections, facts
from rules.nechronica.views.descriptions import house

ENDINGS = {
    "victory": "the Dolls have met the victory condition",
    "defeat": "no sister can fight on",
    "helpless": "no sister has any means left to attack or to move",
    "escape": "the Dolls have escaped",
    "necromancer-concedes": "the Necromancer concedes",
    "dolls-concede": "the Dolls concede",
}
_CHANGES: dict[Change, str] = {
    "asks": "{unit} asks {name} to pay for her",
    "barred": "{unit} cannot try to escape again this Round",
    "boon-ends": "{unit}'s {name} ends",
    "boon-for-battle": "{unit} has {name} for the rest of the battle",
    "boon-for-round": "{unit} has {name} for the rest of the Round",
    "broken-hearted": "{unit} has no room for more madness, and is Broken-Hearted",
    "cancelled": "{unit}'s {name} is cancelled",
    "delayed": "{unit}'s {name} will go off as Count {amount} ends",
    "discount": "{unit}'s next Action costs {amount} less",
    "dying-blow": "{unit} is destroyed, but Actions of one Count happen together, so {name} still resolves",
    "escapes": "{unit} escapes from the battle",
    "hindered": "{unit}'s move is cut by {amount}",
    "ignores-dismember": "{unit} ignores Dismember",
    "ignores-hinder": "{unit} ignores Hinder Move",
    "ignores-move": "{unit} ignores the move",
    "ignores-stagger": "{unit} ignores Stagger",
    "inspired": "{unit} may give +{amount} to a sister making the same check; the Necromancer applies it with /ref",
    "interrupted": "{unit}'s {name} is interrupted, and will not go off",
    "manual": "The Necromancer has applied {unit}'s {name}",
    "misfire": "The attack lands on {unit}",
    "no-room": "There is no room on the field for another {unit}",
    "partner": "{unit} is bound to {name} for this battle",
    "pays": "{unit} pays with {name}",
    "refreshed": "{unit} can use {parts} again",
    "refuses": "{unit} does not give her help",
    "repaired": "{unit} repairs {parts}",
    "spared-effects": "{unit} takes no damage, and so none of the attack's effects",
    "spine": "{unit} has a discount of {amount} on the next Count",
    "stopped": "{unit} stays in {name}",
    "strays": "The attack lands on {unit} ({name})",
    "takes-over": "{unit} becomes the target of {name}",
    "too-few": "{unit} had too few members, so nothing arrives",
    "transforms": "{unit} gives way to {name}",
    "true-type": "{unit}'s fetter toward {name} has its own type again",
    "tuned": "{unit} can use {parts} this Round",
    "unharmed": "{unit} takes no damage",
    "wards": "{unit} voids a Madness Point with {name}",
    "withdraws": "{unit} leaves the field",
    "works-broken": "{name} is broken, but another maneuver keeps it working",
    "works-destroyed": "{name} works even though {unit} is destroyed",
    "works-this-count": "An Action broke {name}, so it still works until this Count ends",
}
_VERBS = {"action": "declares", "rapid": "answers with"}
_WHY = {"rapid": "Rapids resolve first, newest first.", "action": "The newest Action resolves first."}
_CAUSES: dict[str | None, str] = {"nc.fx.explosive": "Explosive: ", "nc.fx.dismember": "Dismember: "}


def narrate(told: Sequence[Event]) -> list[str]:
    """A check's last roll has already said what it comes to, so its closing gets no line."""
    own = [event for event in told if isinstance(event, BattleEvent) and not isinstance(event, events.CheckClosed)]
    return ["│ " * event.depth + sentence(event) for event in own]


def sentence(event: BattleEvent) -> str:
    mark = house(event.rule)
    match event:
        case events.RoundBegan():
            return f"{bold(f'Round {event.round}.')} AP: {', '.join(f'{name} {ap}' for name, ap in event.ap.items())}."
        case events.RoundEnded():
            return bold(f"Round {event.round} ends.")
        case events.CountBegan():
            return bold(f"Count {event.count}.")
        case events.Declared():
            return _declared(event, mark)
        case events.Waited(rule="nc.ruling.timeouts"):
            return f"{event.unit} has no Action to use, and Waits{mark}. AP {event.ap}."
        case events.Waited():
            return f"{event.unit} Waits. AP {event.ap}.{_said(event.say)}"
        case events.Passed():
            return f"{player(event.seat)} passes."
        case events.Resolving():
            return _resolving(event, mark)
        case events.Failed():
            return f"{event.name} fails{mark}. {facts.reason(event.obstacle)} Its cost stays paid."
        case events.Rolled():
            lead = f"{event.unit}'s {event.kind} check:" if event.first else "Now"
            return f"{lead} {facts.arithmetic(event.dice, event.bonuses)}, {facts.prospect(event.prospect)}."
        case events.CheckClosed():
            return f"{event.unit}'s {event.kind} check stands: {facts.prospect(event.prospect)}."
        case events.Threatened():
            return f"{'Coming' if event.first else 'Now'}{mark}: {facts.harm(event.harm)}."
        case events.Broke():
            return _broke(event, mark)
        case events.Moved():
            return f"{event.unit} goes from {event.start} to {event.end}."
        case events.ApLost():
            return f"{event.cause}: {event.unit} drops to AP {event.ap}."
        case events.MadnessChanged():
            return f"{event.unit}'s madness toward {event.toward}{mark}: {event.before} → {event.after}."
        case events.WentMad():
            penalty = catalogue.fetters()[event.type].text.rstrip(".")
            return f"{event.unit} goes mad: {event.type}, toward {event.toward}. {penalty}{mark}."
        case events.FetterRolled(new=True):
            return f"{event.unit}'s fetter toward {event.toward} is {event.type}{mark}."
        case events.FetterRolled():
            return f"{event.unit}'s fetter toward {event.toward} is now {event.type}{mark}."
        case events.Arrived():
            strength = plural(event.strength, event.noun)
            return f"{event.unit} enters {event.area} with {strength}, at AP {event.ap}{mark}."
        case events.Affected():
            parts = listing(event.parts) if event.parts else plural(event.amount, "part")
            return _CHANGES[event.change].format_map(dict(event) | {"parts": parts}).rstrip(".") + f"{mark}."
        case events.Corrected():
            return corrections.sentence(event)
        case events.VictoryStated():
            return f"{bold('To win:')} {event.condition.rstrip('.') or 'destroy every pawn'}."
        case events.RepairsEarned():
            return (
                f"Repairs earned by Threat {event.threat}{mark}: {event.basic} basic, {event.reinforcements} "
                "reinforcement. Press Next battle to spend them."
            )
        case events.Quoted():
            return event.words
        case _:
            assert_never(event)


def _said(words: str | None) -> str:
    return f"\n{quote(words)}" if words else ""


def _declared(event: events.Declared, mark: str) -> str:
    verb = _VERBS.get(event.timing, "uses")
    option = f" ({event.option})" if event.option else ""
    paid = f" AP {event.ap + event.cost} → {event.ap}." if event.cost else ""
    return f"{event.unit} {verb} {bold(event.name)}{mark}{option}{facts.aimed(event.aim)}.{paid}{_said(event.say)}"


def _resolving(event: events.Resolving, mark: str) -> str:
    title = bold(f"{event.unit}: {event.name}") + facts.aimed(event.aim)
    if event.how not in _WHY:
        return f"▸ {title} ({event.how.title()}{mark})."
    return f"▸ {title}. {_WHY[event.how]}" if event.ahead_of else f"▸ {title}."


def _broke(event: events.Broke, mark: str) -> str:
    lost = listing(event.parts) if event.parts else plural(event.count, event.noun)
    where = f" ({event.location})" if event.location else ""
    left = f"{plural(event.left, event.noun)} left" if event.left else bold("destroyed")
    return f"{_CAUSES.get(event.rule, '')}{event.unit} loses {lost}{where}{mark}; {left}."
