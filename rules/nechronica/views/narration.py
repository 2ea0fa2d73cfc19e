"""Events into words. What happens inside an attack or a check is set in by one bar for each."""

from collections.abc import Sequence
from typing import assert_never

from engine.common.language import commas, later, sentences
from engine.common.markup import bold, player, quote
from engine.timing.events import Event
from rules.nechronica.model import events
from rules.nechronica.model.events import BattleEvent, Change
from rules.nechronica.model.words import bracketed, shown, tr
from rules.nechronica.views import corrections, descriptions, facts, phrases
from rules.nechronica.views.descriptions import house
from rules.nechronica.views.phrases import labelled, noted, stopped, unstopped

ENDINGS = {
    "victory": later("the Dolls have met the victory condition"),
    "defeat": later("no sister can fight on"),
    "helpless": later("no sister has any means left to attack or to move"),
    "escape": later("the Dolls have escaped"),
    "necromancer-concedes": later("the Necromancer concedes"),
    "dolls-concede": later("the Dolls concede"),
}
_CHANGES: dict[Change, str] = {
    "asks": later("{unit} asks {name} to pay for her{mark}."),
    "barred": later("{unit} cannot try to escape again this Round{mark}."),
    "boon-ends": later("{unit}'s {name} ends{mark}."),
    "boon-for-battle": later("{unit} has {name} for the rest of the battle{mark}."),
    "boon-for-round": later("{unit} has {name} for the rest of the Round{mark}."),
    "broken-hearted": later("{unit} has no room for more madness, and is Broken-Hearted{mark}."),
    "cancelled": later("{unit}'s {name} is cancelled{mark}."),
    "delayed": later("{unit}'s {name} will go off as Count {amount} ends{mark}."),
    "discount": later("{unit}'s next Action costs {amount} less{mark}."),
    "dying-blow": later(
        "{unit} is destroyed, but Actions of one Count happen together, so {name} still resolves{mark}."
    ),
    "escapes": later("{unit} escapes from the battle{mark}."),
    "hindered": later("{unit}'s move is cut by {amount}{mark}."),
    "ignores-dismember": later("{unit} ignores Dismember{mark}."),
    "ignores-hinder": later("{unit} ignores Hinder Move{mark}."),
    "ignores-move": later("{unit} ignores the move{mark}."),
    "ignores-stagger": later("{unit} ignores Stagger{mark}."),
    "inspired": later(
        "{unit} may give +{amount} to a sister making the same check; the Necromancer applies it with /ref{mark}."
    ),
    "interrupted": later("{unit}'s {name} is interrupted, and will not go off{mark}."),
    "manual": later("The Necromancer has applied {unit}'s {name}{mark}."),
    "misfire": later("The attack lands on {unit}{mark}."),
    "no-room": later("There is no room on the field for another {unit}{mark}."),
    "partner": later("{unit} is bound to {name} for this battle{mark}."),
    "pays": later("{unit} pays with {name}{mark}."),
    "refreshed": later("{unit} can use {parts} again{mark}."),
    "refuses": later("{unit} does not give her help{mark}."),
    "repaired": later("{unit} repairs {parts}{mark}."),
    "spared-effects": later("{unit} takes no damage, and so none of the attack's effects{mark}."),
    "spine": later("{unit} has a discount of {amount} on the next Count{mark}."),
    "stopped": later("{unit} stays in {name}{mark}."),
    "strays": later("The attack lands on {unit} ({name}){mark}."),
    "takes-over": later("{unit} becomes the target of {name}{mark}."),
    "too-few": later("{unit} had too few members, so nothing arrives{mark}."),
    "transforms": later("{unit} gives way to {name}{mark}."),
    "true-type": later("{unit}'s fetter toward {name} has its own type again{mark}."),
    "tuned": later("{unit} can use {parts} this Round{mark}."),
    "unharmed": later("{unit} takes no damage{mark}."),
    "wards": later("{unit} voids a Madness Point with {name}{mark}."),
    "withdraws": later("{unit} leaves the field{mark}."),
    "works-broken": later("{name} is broken, but another maneuver keeps it working{mark}."),
    "works-destroyed": later("{name} works even though {unit} is destroyed{mark}."),
    "works-this-count": later("An Action broke {name}, so it still works until this Count ends{mark}."),
}
_DECLARES = {"action": later("{unit} declares {maneuver}."), "rapid": later("{unit} answers with {maneuver}.")}
_USES = later("{unit} uses {maneuver}.")
_WHY = {"rapid": later("Rapids resolve first, newest first."), "action": later("The newest Action resolves first.")}
_HOW = {"follow-up": later("Follow-Up"), "delayed": later("Delayed")}
_CAUSES: dict[str | None, str] = {"nc.fx.explosive": "Explosive", "nc.fx.dismember": "Dismember"}


def narrate(told: Sequence[Event]) -> list[str]:
    """A check's last roll has already said what it comes to, so its closing gets no line."""
    own = [event for event in told if isinstance(event, BattleEvent) and not isinstance(event, events.CheckClosed)]
    return ["│ " * event.depth + sentence(event) for event in own]


def sentence(event: BattleEvent) -> str:
    mark = house(event.rule)
    match event:
        case events.RoundBegan():
            points = commas(f"{shown(name)} {ap}" for name, ap in event.ap.items())
            return tr("**Round {round}.** AP: {points}.", round=event.round, points=points)
        case events.RoundEnded():
            return bold(tr("Round {round} ends.", round=event.round))
        case events.CountBegan():
            return bold(tr("Count {count}.", count=event.count))
        case events.Declared():
            return _declared(event, mark)
        case events.Waited(rule="nc.ruling.timeouts"):
            return tr("{unit} has no Action to use, and Waits{mark}. AP {ap}.", unit=event.unit, mark=mark, ap=event.ap)
        case events.Waited():
            return tr("{unit} Waits. AP {ap}.", unit=event.unit, ap=event.ap) + _said(event.say)
        case events.Passed():
            return tr("{player} passes.", player=player(event.seat))
        case events.Resolving():
            return _resolving(event, mark)
        case events.Failed():
            fails = tr("{maneuver} fails{mark}.", maneuver=event.name, mark=mark)
            return sentences(fails, facts.reason(event.obstacle), tr("Its cost stays paid."))
        case events.Rolled():
            return rolled(event)
        case events.CheckClosed():
            check, result = phrases.check(event.kind), facts.prospect(event.prospect)
            return tr("{unit}'s {check} stands: {result}.", unit=event.unit, check=check, result=result)
        case events.Threatened(first=True):
            return tr("Coming{mark}: {harm}.", mark=mark, harm=facts.harm(event.harm))
        case events.Threatened():
            return tr("Now{mark}: {harm}.", mark=mark, harm=facts.harm(event.harm))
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
            goes_mad = tr("{unit} goes mad: {type}, toward {toward}.", **dict(event))
            return sentences(goes_mad, stopped(unstopped(descriptions.penalty(event.type)) + mark))
        case events.FetterRolled(new=True):
            return tr("{unit}'s fetter toward {toward} is {type}{mark}.", **dict(event), mark=mark)
        case events.FetterRolled():
            return tr("{unit}'s fetter toward {toward} is now {type}{mark}.", **dict(event), mark=mark)
        case events.Arrived():
            values = dict(event) | {"strength": phrases.amount(event.strength, event.noun)}
            return tr("{unit} enters {area} with {strength}, at AP {ap}{mark}.", **values, mark=mark)
        case events.Affected():
            parts = phrases.parts(event.parts) if event.parts else phrases.amount(event.amount, "part")
            return tr(_CHANGES[event.change], **dict(event) | {"parts": parts}, mark=mark)
        case events.Corrected():
            return corrections.sentence(event)
        case events.VictoryStated():
            return tr("**To win:** {condition}.", condition=phrases.victory(unstopped(event.condition)))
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


def rolled(event: events.Rolled, result: str = "") -> str:
    """Word a roll with its arithmetic. A `result` takes the place of the plain one."""
    sums, result = facts.arithmetic(event.dice, event.bonuses), result or facts.prospect(event.prospect)
    if not event.first:
        return tr("Now {sums}, {result}.", sums=sums, result=result)
    check = phrases.check(event.kind)
    return tr("{unit}'s {check}: {sums}, {result}.", unit=event.unit, check=check, sums=sums, result=result)


def title(event: events.Resolving) -> str:
    return facts.with_aim(bold(phrases.heading(event.unit, event.name)), event.aim)


def _said(words: str | None) -> str:
    return f"\n{quote(words)}" if words else ""


def _declared(event: events.Declared, mark: str) -> str:
    maneuver = facts.with_aim(noted(bold(bracketed(event.name)) + mark, facts.options(event.option)), event.aim)
    declares = tr(_DECLARES.get(event.timing, _USES), unit=event.unit, maneuver=maneuver)
    paid = stopped(phrases.ap(f"{event.ap + event.cost} → {event.ap}")) if event.cost else ""
    return sentences(declares, paid) + _said(event.say)


def _resolving(event: events.Resolving, mark: str) -> str:
    if event.how in _WHY:
        return "▸ " + sentences(stopped(title(event)), tr(_WHY[event.how]) if event.ahead_of else "")
    how = tr(_HOW[event.how]) if event.how in _HOW else shown(event.how.title())
    return "▸ " + stopped(noted(title(event), how + mark))


def _broke(event: events.Broke, mark: str) -> str:
    what = phrases.counted(event.parts) if event.parts else phrases.amount(event.count, event.noun)
    lost = noted(what, event.location)
    if event.left:
        left = phrases.amount(event.left, event.noun)
        words = tr("{unit} loses {lost}{mark}; {left} left.", unit=event.unit, lost=lost, mark=mark, left=left)
    else:
        words = tr("{unit} loses {lost}{mark}; **destroyed**.", unit=event.unit, lost=lost, mark=mark)
    return labelled(_CAUSES[event.rule], words) if event.rule in _CAUSES else words
