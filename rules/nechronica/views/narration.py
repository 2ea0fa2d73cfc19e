"""Events into words. What happens inside an attack or a check is set in by one bar for each."""

from collections.abc import Sequence
from typing import assert_never

from engine.common.language import later
from engine.common.markup import bold, player, plural, quote
from engine.timing.events import Event
from rules.nechronica.model import catalogue, events
from rules.nechronica.model.events import BattleEvent, Change
from rules.nechronica.model.words import listing, tr, trn
from rules.nechronica.views import corrections, facts
from rules.nechronica.views.descriptions import house

ENDINGS = {
    "victory": later("the Dolls have met the victory condition"),
    "defeat": later("no sister can fight on"),
    "helpless": later("no sister has any means left to attack or to move"),
    "escape": later("the Dolls have escaped"),
    "necromancer-concedes": later("the Necromancer concedes"),
    "dolls-concede": later("the Dolls concede"),
}
_CHANGES: dict[Change, str] = {
    "asks": later("{unit} asks {name} to pay for her"),
    "barred": later("{unit} cannot try to escape again this Round"),
    "boon-ends": later("{unit}'s {name} ends"),
    "boon-for-battle": later("{unit} has {name} for the rest of the battle"),
    "boon-for-round": later("{unit} has {name} for the rest of the Round"),
    "broken-hearted": later("{unit} has no room for more madness, and is Broken-Hearted"),
    "cancelled": later("{unit}'s {name} is cancelled"),
    "delayed": later("{unit}'s {name} will go off as Count {amount} ends"),
    "discount": later("{unit}'s next Action costs {amount} less"),
    "dying-blow": later("{unit} is destroyed, but Actions of one Count happen together, so {name} still resolves"),
    "escapes": later("{unit} escapes from the battle"),
    "hindered": later("{unit}'s move is cut by {amount}"),
    "ignores-dismember": later("{unit} ignores Dismember"),
    "ignores-hinder": later("{unit} ignores Hinder Move"),
    "ignores-move": later("{unit} ignores the move"),
    "ignores-stagger": later("{unit} ignores Stagger"),
    "inspired": later(
        "{unit} may give +{amount} to a sister making the same check; the Necromancer applies it with /ref"
    ),
    "interrupted": later("{unit}'s {name} is interrupted, and will not go off"),
    "manual": later("The Necromancer has applied {unit}'s {name}"),
    "misfire": later("The attack lands on {unit}"),
    "no-room": later("There is no room on the field for another {unit}"),
    "partner": later("{unit} is bound to {name} for this battle"),
    "pays": later("{unit} pays with {name}"),
    "refreshed": later("{unit} can use {parts} again"),
    "refuses": later("{unit} does not give her help"),
    "repaired": later("{unit} repairs {parts}"),
    "spared-effects": later("{unit} takes no damage, and so none of the attack's effects"),
    "spine": later("{unit} has a discount of {amount} on the next Count"),
    "stopped": later("{unit} stays in {name}"),
    "strays": later("The attack lands on {unit} ({name})"),
    "takes-over": later("{unit} becomes the target of {name}"),
    "too-few": later("{unit} had too few members, so nothing arrives"),
    "transforms": later("{unit} gives way to {name}"),
    "true-type": later("{unit}'s fetter toward {name} has its own type again"),
    "tuned": later("{unit} can use {parts} this Round"),
    "unharmed": later("{unit} takes no damage"),
    "wards": later("{unit} voids a Madness Point with {name}"),
    "withdraws": later("{unit} leaves the field"),
    "works-broken": later("{name} is broken, but another maneuver keeps it working"),
    "works-destroyed": later("{name} works even though {unit} is destroyed"),
    "works-this-count": later("An Action broke {name}, so it still works until this Count ends"),
}
_VERBS = {"action": "declares", "rapid": later("answers with")}
_WHY = {"rapid": later("Rapids resolve first, newest first."), "action": later("The newest Action resolves first.")}
_CAUSES: dict[str | None, str] = {"nc.fx.explosive": later("Explosive: "), "nc.fx.dismember": later("Dismember: ")}


def narrate(told: Sequence[Event]) -> list[str]:
    """A check's last roll has already said what it comes to, so its closing gets no line."""
    own = [event for event in told if isinstance(event, BattleEvent) and not isinstance(event, events.CheckClosed)]
    return ["│ " * event.depth + sentence(event) for event in own]


def sentence(event: BattleEvent) -> str:
    mark = house(event.rule)
    match event:
        case events.RoundBegan():
            return tr(
                "**Round {round}.** AP: {items}.",
                round=event.round,
                items=", ".join((f"{name} {ap}" for name, ap in event.ap.items())),
            )
        case events.RoundEnded():
            return bold(tr("Round {round} ends.", round=event.round))
        case events.CountBegan():
            return bold(tr("Count {count}.", count=event.count))
        case events.Declared():
            return _declared(event, mark)
        case events.Waited(rule="nc.ruling.timeouts"):
            return tr("{unit} has no Action to use, and Waits{mark}. AP {ap}.", unit=event.unit, mark=mark, ap=event.ap)
        case events.Waited():
            return tr("{unit} Waits. AP {ap}.{said}", unit=event.unit, ap=event.ap, said=_said(event.say))
        case events.Passed():
            return tr("{player} passes.", player=player(event.seat))
        case events.Resolving():
            return _resolving(event, mark)
        case events.Failed():
            return tr(
                "{name} fails{mark}. {reason} Its cost stays paid.",
                name=event.name,
                mark=mark,
                reason=facts.reason(event.obstacle),
            )
        case events.Rolled():
            lead = tr("{unit}'s {kind} check:", unit=event.unit, kind=event.kind) if event.first else "Now"
            return f"{lead} {facts.arithmetic(event.dice, event.bonuses)}, {facts.prospect(event.prospect)}."
        case events.CheckClosed():
            return tr(
                "{unit}'s {kind} check stands: {prospect}.",
                unit=event.unit,
                kind=event.kind,
                prospect=facts.prospect(event.prospect),
            )
        case events.Threatened():
            return f"{'Coming' if event.first else 'Now'}{mark}: {facts.harm(event.harm)}."
        case events.Broke():
            return _broke(event, mark)
        case events.Moved():
            return tr("{unit} goes from {start} to {end}.", unit=event.unit, start=event.start, end=event.end)
        case events.ApLost():
            return tr("{cause}: {unit} drops to AP {ap}.", cause=event.cause, unit=event.unit, ap=event.ap)
        case events.MadnessChanged():
            return tr(
                "{unit}'s madness toward {toward}{mark}: {before} → {after}.",
                unit=event.unit,
                toward=event.toward,
                mark=mark,
                before=event.before,
                after=event.after,
            )
        case events.WentMad():
            penalty = catalogue.fetters()[event.type].text.rstrip(".")
            return tr(
                "{unit} goes mad: {type}, toward {toward}. {penalty}{mark}.",
                unit=event.unit,
                type=event.type,
                toward=event.toward,
                penalty=penalty,
                mark=mark,
            )
        case events.FetterRolled(new=True):
            return tr(
                "{unit}'s fetter toward {toward} is {type}{mark}.",
                unit=event.unit,
                toward=event.toward,
                type=event.type,
                mark=mark,
            )
        case events.FetterRolled():
            return tr(
                "{unit}'s fetter toward {toward} is now {type}{mark}.",
                unit=event.unit,
                toward=event.toward,
                type=event.type,
                mark=mark,
            )
        case events.Arrived():
            strength = plural(event.strength, event.noun)
            return tr(
                "{unit} enters {area} with {strength}, at AP {ap}{mark}.",
                unit=event.unit,
                area=event.area,
                strength=strength,
                ap=event.ap,
                mark=mark,
            )
        case events.Affected():
            parts = listing(event.parts) if event.parts else trn("{n} part", "{n} parts", event.amount)
            return _CHANGES[event.change].format_map(dict(event) | {"parts": parts}).rstrip(".") + f"{mark}."
        case events.Corrected():
            return corrections.sentence(event)
        case events.VictoryStated():
            return tr("**To win:** {condition}.", condition=event.condition.rstrip(".") or tr("destroy every pawn"))
        case events.RepairsEarned():
            return tr(
                "Repairs earned by Threat {threat}{mark}: {basic} basic, {reinforcements} reinforcement. "
                "Press Next battle to spend them.",
                threat=event.threat,
                mark=mark,
                basic=event.basic,
                reinforcements=event.reinforcements,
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
    left = tr("{plural} left", plural=plural(event.left, event.noun)) if event.left else bold("destroyed")
    return tr(
        "{get}{unit} loses {lost}{where}{mark}; {left}.",
        get=_CAUSES.get(event.rule, ""),
        unit=event.unit,
        lost=lost,
        where=where,
        mark=mark,
        left=left,
    )
