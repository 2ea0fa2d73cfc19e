"""Events into words."""

import math
from collections.abc import Sequence
from typing import assert_never

from engine.common.language import later
from engine.common.markup import bold, player, plural, quote
from engine.timing.events import Event, Outcome
from rules.voidsiege.model import commands, events
from rules.voidsiege.model.battle import SIDES
from rules.voidsiege.model.correction_events import CorrectionEvent
from rules.voidsiege.model.events import BattleEvent, Deed, NoResponseCause, Task, Why
from rules.voidsiege.model.geometry import inches, place, square
from rules.voidsiege.model.rule_entries import house
from rules.voidsiege.model.scenarios import scenarios
from rules.voidsiege.model.special_events import SpecialEvent
from rules.voidsiege.model.words import listing, tr, trn
from rules.voidsiege.views import corrections, obstacles, special_rules
from rules.voidsiege.views.exchange_story import in_contact, is_charge, without_idle_reasons
from rules.voidsiege.views.special_rules import faces

_WHY: dict[Why, str] = {
    "alone": "",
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
    "holds": later("{side} holds {objective}"),
    "works": later("{side} works {objective}"),
    "threatened": later("{side} has an enemy near {objective}"),
    "reaches-wall": later("{side} has reached the wall"),
    "mans-wall": later("{side} mans the whole wall"),
    "leaves-wall": later("{side} has left the wall"),
    "steals": later("{side} steals that VP"),
    "stands": later("{side} stands at {objective}"),
    "raids": later("{side} raids {objective}"),
    "caps": later("{side} caps {objective}, which is removed"),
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
    return _ENDINGS[outcome.cause].format(sides=sides, figure=outcome.figure, most=max(scores), least=min(scores))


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
                "Roll-off{mark}: Red {dice}, Blue {other_dice}.",
                mark=mark,
                dice=event.dice[0],
                other_dice=event.dice[1],
            )
        case events.TurnBegan():
            began = tr("**Turn {turn}.** {points} CP each{mark}.", turn=event.turn, points=event.points, mark=mark)
            return tr("{began} Restrictions are cleared.", began=began) if event.turn > 1 else began
        case events.CommandDeclared():
            return _declared(event, mark)
        case events.TokenAssigned():
            return ""
        case events.Passed():
            return tr("{player} passes.", player=player(event.seat))
        case events.NoResponse(rule="vs.turn.spoils"):
            return tr("No response: {sides} has no CP left (Spoils of War).", sides=SIDES[event.seat])
        case events.NoResponse():
            return _NO_RESPONSE[event.cause].format(side=SIDES[event.seat], command=event.command)
        case events.ExchangeBegan():
            return bold(
                tr(
                    "Turn {turn}, exchange {number}: {commands}",
                    turn=event.turn,
                    number=event.number,
                    commands=", answered by ".join(event.commands),
                )
            )
        case events.Initiative():
            return tr(
                "Both sides shoot. {unit} has the initiative{mark}, so its Critical Damage lands first.",
                unit=event.unit,
                mark=mark,
            )
        case events.Resolving():
            at = tr(" at {target}", target=event.target) if event.target else ""
            return f"{event.number}. {bold(f'{event.unit}: {event.command}')}{at}. {_WHY[event.why]}".strip()
        case events.Moved() if event.start == event.end:
            return f"Stays at {place(event.end)}. {why_short(event)}".strip()
        case events.Moved(start=start, end=end):
            moves = tr(
                "Moves {inches}{mark}, from {place} to {other_place}.",
                inches=inches(math.dist(start, end)),
                mark=mark,
                place=place(start),
                other_place=place(end),
            )
            return f"{moves} {why_short(event)}".strip()
        case events.Retargeted():
            return tr("{unit} will Charge {target}{mark}.", unit=event.unit, target=event.target, mark=mark)
        case events.Failed():
            return tr(
                "The {part} fails{mark}. {reason} The CP stays spent.",
                part=event.part,
                mark=mark,
                reason=obstacles.reason(event.obstacle),
            )
        case events.Guarded():
            cover = tr(" (cover +{cover})", cover=event.cover) if event.cover else ""
            return tr(
                "Resolve {before} → {after}{cover} and no Critical Damage against the next attack.",
                before=event.before,
                after=event.after,
                cover=cover,
            )
        case events.Rallied():
            return _rallied(event, mark)
        case events.StruckBack():
            return tr("{unit} strikes back{mark}.", unit=event.unit, mark=mark)
        case events.Locked():
            needs = "1" if event.needs == 1 else tr("{needs} or less", needs=event.needs)
            hits = [
                plural(count, noun) for count, noun in ((event.criticals, "critical"), (event.locks, "lock")) if count
            ]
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
            damage = tr("{damage} damage", damage=event.damage) if event.damage else "none"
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
            harm = (
                tr("{breaches} minor system damage, which you apply", breaches=event.breaches)
                if event.breaches
                else tr("it holds")
            )
            shield = tr("Shield {before} → {after}{mark}", before=event.before, after=event.after, mark=mark)
            return tr(
                "Force {force} + {faces} against {shield}: {harm}.",
                force=event.force,
                faces=faces(event.dice),
                shield=shield,
                harm=harm,
            )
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
            return tr("\nCP: Red {points}, Blue {other_points}.", points=event.points[0], other_points=event.points[1])
        case events.Instructed():
            return _TASKS[event.task].format(unit=event.unit, command=event.command, target=event.target, mark=mark)
        case events.Unable():
            return tr("{sides} has no unit to command, and discards 1 CP.", sides=SIDES[event.seat])
        case events.ScenarioBegan():
            briefing = tr(
                "**{name}** {briefing} {sides} goes first.",
                name=event.name + ".",
                briefing=scenarios()[event.name].briefing,
                sides=SIDES[event.first],
            )
            return (
                tr(
                    "{briefing} Already placed by their rosters: {written}.",
                    briefing=briefing,
                    written=listing(event.written),
                )
                if event.written
                else briefing
            )
        case events.Placed():
            places = listing(
                tr("{name} in {square}", name=name, square=square(at)) for name, at in event.places.items()
            )
            return tr("{sides} places {places}.", sides=SIDES[event.seat], places=places)
        case events.Scored():
            deed = _DEEDS[event.deed].format(side=SIDES[event.seat], objective=event.objective)
            return tr("{deed}: {points:+} VP, now {total}.", deed=deed, points=event.points, total=event.total)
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
    tests = trn(
        "Resolve tests on {needs} or less{mark}: {faces}, {n} model back",
        "Resolve tests on {needs} or less{mark}: {faces}, {n} models back",
        event.returned,
        needs=event.needs,
        mark=mark,
        faces=faces(event.dice),
    )
    return tr("{tests}, {healed} damage cleared.", tests=tests, healed=event.healed) if event.healed else f"{tests}."


def _declared(event: events.CommandDeclared, mark: str) -> str:
    verb = tr("responds with") if event.response else "declares"
    words = f"{player(event.seat)} {verb} {bold(event.command)}{mark}"
    if event.unit:
        words += f": {event.unit}"
    if event.target:
        words += tr(" at {target}", target=event.target)
    if event.distance is not None:
        words += f" ({how_far(event.command, event.distance)})"
    if event.to:
        words += (
            tr(", moving to {place}", place=place(event.to))
            if event.target
            else tr(" moving to {place}", place=place(event.to))
        )
    if event.stopped_by:
        words += tr(", stopping at the edge of {stopped_by}", stopped_by=event.stopped_by)
    if remark := event.remark or event.objective:
        words += f", {remark}"
    if event.named_weapon:
        words += (
            tr(" with {named_weapon}", named_weapon=event.named_weapon)
            if remark
            else tr(", with {named_weapon}", named_weapon=event.named_weapon)
        )
    words += "."
    if event.waived:
        words += tr(" Played anyway, against a house ruling†.")
    if event.tags:
        words += tr(" Yours to apply: {tags}.", tags=listing(event.tags))
    if event.say:
        words += f"\n{quote(event.say)}"
    return words


def _damaged(event: events.Damaged) -> str:
    kind = tr("Critical Damage") if event.critical else "damage"
    takes = tr("{unit} takes {amount} {kind}†", unit=event.unit, amount=event.amount, kind=kind)
    if not event.models:
        return tr("{takes} and is **destroyed**.", takes=takes)
    down = tr("{lost} down, ", lost=event.lost) if event.lost else ""
    return tr(
        "{takes}: {down}{models} left{wounded}.", takes=takes, down=down, models=event.models, wounded=wounded(event)
    )


def wounded(event: events.Damaged) -> str:
    if event.hp_left:
        return (
            tr(", on {hp_left} HP", hp_left=event.hp_left)
            if event.models == 1
            else tr(", one on {hp_left} HP", hp_left=event.hp_left)
        )
    return tr(", carrying {carried} damage", carried=event.carried) if event.carried else ""
