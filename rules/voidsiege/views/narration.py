"""Events into words."""

import math
from collections.abc import Sequence
from functools import reduce
from typing import assert_never

from engine.common.language import labelled, later, noted, sentences, trc
from engine.common.markup import bold, player, quote
from engine.timing.events import Event, Outcome
from rules.voidsiege.model import commands, events
from rules.voidsiege.model.battle import SIDES
from rules.voidsiege.model.correction_events import CorrectionEvent
from rules.voidsiege.model.events import BattleEvent, Deed, NoResponseCause, Task, Why
from rules.voidsiege.model.geometry import inches, place, square
from rules.voidsiege.model.rule_entries import house
from rules.voidsiege.model.scenarios import scenarios
from rules.voidsiege.model.special_events import SpecialEvent
from rules.voidsiege.model.words import listing, series, shown, stop, tr, trn
from rules.voidsiege.views import corrections, obstacles, special_rules
from rules.voidsiege.views.exchange_story import in_contact, is_charge, without_idle_reasons
from rules.voidsiege.views.special_rules import faces

_WHY: dict[Why, str] = {
    "original-first": later("The original command resolves first."),
    "movement-first": later("Its movement comes before anything else."),
    "exception": later("This goes ahead of the command it answers: it is a timing exception."),
    "continues": later("The original command goes on."),
    "after": later("A response resolves after the original, on the changed battlefield."),
    "moves-first": later("In the older edition, a response moves or guards before any attack."),
    "snap-first": later("In the older edition, Snap Fire comes before the move."),
    "together": later("In the older edition, both sides shoot together."),
}
_NO_RESPONSE: dict[NoResponseCause, str] = {
    "no-trigger": later("No response: nothing can answer {command}."),
    "no-points": later("No response: {side} has no CP left."),
    "no-unit": later("No response: no {side} unit has a legal answer to this {command}."),
}
_TASKS: dict[Task, str] = {
    "move": later("Move {unit} now{mark}."),
    "defend": later("{unit} has +1 Resolve, plus any cover, and takes no Critical Damage from the next attack{mark}."),
    "ditch": later("{unit} has +1 Resolve and takes no Critical Damage from the next attack{mark}."),
    "carry-out": later("{unit} carries out its {command} now{mark}."),
    "apply": later("Apply {command} yourselves, with /ref if need be{mark}."),
    "melee": later("Resolve the melee against {target} now{mark}."),
    "shoot": later("Resolve Target Lock and Critical Damage, then damage against {target} now{mark}."),
    "lock": later("Resolve Target Lock and Critical Damage against {target} now{mark}."),
    "damage-together": later("Roll its other damage now; both sides' damage lands together{mark}."),
    "remove-target": later("{target} is destroyed{mark}."),
}
_DEEDS: dict[Deed, str] = {
    "holds": later("{side} holds {objective}: {points:+} VP, now {total}."),
    "works": later("{side} works {objective}: {points:+} VP, now {total}."),
    "threatened": later("{side} has an enemy near {objective}: {points:+} VP, now {total}."),
    "reaches-wall": later("{side} has reached the wall: {points:+} VP, now {total}."),
    "mans-wall": later("{side} mans the whole wall: {points:+} VP, now {total}."),
    "leaves-wall": later("{side} has left the wall: {points:+} VP, now {total}."),
    "steals": later("{side} steals that VP: {points:+} VP, now {total}."),
    "stands": later("{side} stands at {objective}: {points:+} VP, now {total}."),
    "raids": later("{side} raids {objective}: {points:+} VP, now {total}."),
    "caps": later("{side} caps {objective}, which is removed: {points:+} VP, now {total}."),
}
_ENDINGS = {
    "entered": later("the result was entered"),
    "overshot": later("{sides} went over {figure} VP"),
    "goal": later("{figure} VP reached"),
    "annihilated": later("the enemy is annihilated"),
    "both-annihilated": later("both sides are annihilated"),
    "survivors": later("level on VP, with more hit points left"),
    "last-turn": later("{most} VP to {least} after turn {figure}"),
}


def narrate(told: Sequence[Event]) -> list[str]:
    return [words for event in without_idle_reasons(told) if (words := line(event))]


def ending(outcome: Outcome) -> str:
    sides = listing(SIDES[seat] for seat in outcome.about)
    scores = outcome.scores.values()
    return tr(_ENDINGS[outcome.cause], sides=sides, figure=outcome.figure, most=max(scores), least=min(scores))


def line(event: Event) -> str:
    if isinstance(event, SpecialEvent):
        return special_rules.sentence(event)
    if isinstance(event, CorrectionEvent):
        return corrections.sentence(event)
    return _sentence(event) if isinstance(event, BattleEvent) else ""


def _sentence(event: BattleEvent) -> str:
    mark = house(event.rule)
    match event:
        case events.RolledOff(dice=[red, blue]) if red == blue:
            return tr("Roll-off{mark}: Red {red}, Blue {blue}. A tie; again.", mark=mark, red=red, blue=blue)
        case events.RolledOff():
            return tr(
                "Roll-off{mark}: Red {red}, Blue {blue}.",
                mark=mark,
                red=event.dice[0],
                blue=event.dice[1],
            )
        case events.TurnBegan():
            began = tr("**Turn {turn}.** {points} CP each{mark}.", turn=event.turn, points=event.points, mark=mark)
            return sentences(began, tr("Restrictions are cleared.")) if event.turn > 1 else began
        case events.CommandDeclared():
            return _declared(event, mark)
        case events.TokenAssigned():
            return ""
        case events.Passed():
            return tr("{player} passes.", player=player(event.seat))
        case events.NoResponse(rule="vs.turn.spoils"):
            return tr("No response: {side} has no CP left (Spoils of War).", side=SIDES[event.seat])
        case events.NoResponse():
            return tr(_NO_RESPONSE[event.cause], side=SIDES[event.seat], command=event.command)
        case events.ExchangeBegan():
            return bold(
                tr(
                    "Turn {turn}, exchange {number}: {commands}",
                    turn=event.turn,
                    number=event.number,
                    commands=reduce(_answered, event.commands),
                )
            )
        case events.Initiative():
            return tr(
                "Both sides shoot. {unit} has the initiative{mark}, so its Critical Damage lands first.",
                unit=event.unit,
                mark=mark,
            )
        case events.Resolving():
            step = bold(labelled(shown(event.unit), shown(event.command)))
            step = tr("{command} at {target}.", command=step, target=event.target) if event.target else stop(step)
            return f"{event.number}. " + sentences(step, tr(_WHY[event.why]) if event.why in _WHY else "")
        case events.Moved() if event.start == event.end:
            return sentences(tr("Stays at {place}.", place=place(event.end)), why_short(event))
        case events.Moved(start=start, end=end):
            moves = tr(
                "Moves {inches}{mark}, from {start} to {end}.",
                inches=inches(math.dist(start, end)),
                mark=mark,
                start=place(start),
                end=place(end),
            )
            return sentences(moves, why_short(event))
        case events.Retargeted():
            return tr("{unit} will Charge {target}{mark}.", unit=event.unit, target=event.target, mark=mark)
        case events.Failed():
            reason = obstacles.reason(event.obstacle)
            if event.part == "attack":
                return tr("The attack fails{mark}. {reason} The CP stays spent.", mark=mark, reason=reason)
            return tr("The command fails{mark}. {reason} The CP stays spent.", mark=mark, reason=reason)
        case events.Guarded():
            return tr("{resolve} and no Critical Damage against the next attack.", resolve=guard(event))
        case events.Rallied():
            return _rallied(event, mark)
        case events.StruckBack():
            return tr("{unit} strikes back{mark}.", unit=event.unit, mark=mark)
        case events.Locked():
            needs = "1" if event.needs == 1 else tr("{needs} or less", needs=event.needs)
            hits = [trn("{n} critical", "{n} criticals", event.criticals)] if event.criticals else []
            hits += [trn("{n} lock", "{n} locks", event.locks)] if event.locks else []
            return tr(
                "{weapon}, Target Lock on {needs}{mark}: {faces}, {hits}.",
                weapon=event.weapon,
                needs=needs,
                mark=mark,
                faces=faces(event.dice),
                hits=listing(hits or [tr("no locks")]),
            )
        case events.DamageRolled():
            needs = "6" if event.needs == 6 else tr("{needs} or more", needs=event.needs)
            damage = tr("{damage} damage", damage=event.damage) if event.damage else trc("damage", "none")
            return tr(
                "Damage on {needs}{mark}: {faces}, {damage}.",
                needs=needs,
                mark=mark,
                faces=faces(event.dice),
                damage=damage,
            )
        case events.Grievous(force=force, resolve=resolve):
            return tr(
                "Grievous Damage{mark}: Force {force} against Resolve {resolve}, {damage} damage.",
                mark=mark,
                force=force,
                resolve=resolve,
                damage=event.damage,
            )
        case events.ShieldTested():
            return _shield_tested(event, mark)
        case events.Damaged():
            return _damaged(event)
        case events.Restricted():
            return tr(
                "{unit} is now restricted from {restrictions}{mark}.",
                unit=event.unit,
                restrictions=listing(event.restrictions),
                mark=mark,
            )
        case events.ExchangeEnded():
            return "\n" + stop(tr("CP: Red {red}, Blue {blue}", red=event.points[0], blue=event.points[1]))
        case events.Instructed():
            return tr(_TASKS[event.task], unit=event.unit, command=event.command, target=event.target, mark=mark)
        case events.Unable():
            return tr("{side} has no unit to command, and discards 1 CP.", side=SIDES[event.seat])
        case events.ScenarioBegan():
            said = [bold(stop(shown(event.name))), tr(scenarios()[event.name].briefing)]
            said.append(tr("{side} goes first.", side=SIDES[event.first]))
            if event.written:
                said.append(tr("Already placed by their rosters: {units}.", units=listing(event.written)))
            return sentences(*said)
        case events.Placed():
            places = listing(
                tr("{name} in {square}", name=name, square=square(at)) for name, at in event.places.items()
            )
            return tr("{side} places {places}.", side=SIDES[event.seat], places=places)
        case events.Scored():
            return tr(
                _DEEDS[event.deed],
                side=SIDES[event.seat],
                objective=event.objective,
                points=event.points,
                total=event.total,
            )
        case events.Quoted():
            return event.words
        case _:
            assert_never(event)


def why_short(event: events.Moved | events.CommandDeclared) -> str:
    rule = event.rule
    if isinstance(event, events.CommandDeclared) and event.command in commands.standard():
        rule = commands.standard()[event.command].source("move")
    return obstacles.why_short(event.stopped_by, event.limit, ruled=bool(house(rule)))


def how_far(command: str, distance: float) -> str:
    """Label the distance to a target, so that it is not taken for the length of a move."""
    if not is_charge(command):
        return tr("range {inches}", inches=inches(round(distance, 1)))
    return tr("in contact already") if in_contact(distance) else tr("{inches} away", inches=inches(round(distance, 1)))


def _rallied(event: events.Rallied, mark: str) -> str:
    if not event.dice:
        return (
            tr("{healed} damage cleared{mark}.", healed=event.healed, mark=mark)
            if event.healed
            else tr("There is nothing to recover{mark}.", mark=mark)
        )
    results = [trn("{n} model back", "{n} models back", event.returned)]
    if event.healed:
        results.append(tr("{healed} damage cleared", healed=event.healed))
    return tr(
        "Resolve tests on {needs} or less{mark}: {faces}, {results}.",
        needs=event.needs,
        mark=mark,
        faces=faces(event.dice),
        results=series(results),
    )


def _declared(event: events.CommandDeclared, mark: str) -> str:
    who, command, details = player(event.seat), bold(shown(event.command)) + mark, series(_details(event))
    if event.response:
        said = [tr("{player} responds with {command}: {details}.", player=who, command=command, details=details)]
    elif details:
        said = [tr("{player} declares {command}: {details}.", player=who, command=command, details=details)]
    else:
        said = [tr("{player} declares {command}.", player=who, command=command)]
    if event.waived:
        said.append(tr("Played anyway, against a house ruling†."))
    if event.tags:
        said.append(tr("Yours to apply: {tags}.", tags=listing(event.tags)))
    return sentences(*said) + (f"\n{quote(event.say)}" if event.say else "")


def _details(event: events.CommandDeclared) -> list[str]:
    details = [event.unit] if event.unit else []
    if event.target:
        aim = tr("{unit} at {target}", unit=event.unit, target=event.target)
        details = [aim if event.distance is None else noted(aim, how_far(event.command, event.distance))]
        details += [tr("moving to {place}", place=place(event.to))] if event.to else []
    elif event.to:
        details = [tr("{unit} moving to {place}", unit=event.unit, place=place(event.to))]
    if event.stopped_by:
        details.append(tr("stopping at the edge of {piece}", piece=event.stopped_by))
    remarks = [event.remark or shown(event.objective or "")]
    remarks += [tr("with {weapon}", weapon=event.named_weapon)] if event.named_weapon else []
    return [*details, " ".join(filter(None, remarks))] if any(remarks) else details


def _answered(original: str, response: str) -> str:
    return tr("{original}, answered by {response}", original=original, response=response)


def guard(event: events.Guarded) -> str:
    before, after = event.before, event.after
    if event.cover:
        return tr("Resolve {before} → {after} (cover +{cover})", before=before, after=after, cover=event.cover)
    return tr("Resolve {before} → {after}", before=before, after=after)


def _shield_tested(event: events.ShieldTested, mark: str) -> str:
    roll = tr(
        "Force {force} + {faces} against Shield {before} → {after}{mark}",
        force=event.force,
        faces=faces(event.dice),
        before=event.before,
        after=event.after,
        mark=mark,
    )
    if event.breaches:
        return tr("{roll}: {breaches} minor system damage, which you apply.", roll=roll, breaches=event.breaches)
    return tr("{roll}: it holds.", roll=roll)


def _damaged(event: events.Damaged) -> str:
    amount = event.amount
    damage = tr("{damage} Critical Damage", damage=amount) if event.critical else tr("{damage} damage", damage=amount)
    if not event.models:
        return tr("{unit} takes {damage}† and is **destroyed**.", unit=event.unit, damage=damage)
    toll = [tr("{models} down", models=event.lost)] if event.lost else []
    toll += [tr("{models} left", models=event.models), *wounded(event)]
    return tr("{unit} takes {damage}†: {toll}.", unit=event.unit, damage=damage, toll=series(toll))


def wounded(event: events.Damaged) -> list[str]:
    if event.hp_left:
        return [tr("on {hp} HP", hp=event.hp_left) if event.models == 1 else tr("one on {hp} HP", hp=event.hp_left)]
    return [tr("carrying {damage} damage", damage=event.carried)] if event.carried else []
