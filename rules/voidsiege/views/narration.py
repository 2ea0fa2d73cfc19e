"""Events into words."""

import math
from collections.abc import Sequence
from typing import assert_never

from engine.common.markup import HOUSE, bold, listing, player, plural, quote
from engine.timing.events import Event, Outcome
from rules.voidsiege.model import commands, events
from rules.voidsiege.model.battle import SIDES
from rules.voidsiege.model.correction_events import CorrectionEvent
from rules.voidsiege.model.events import BattleEvent, Deed, NoResponseCause, Task, Why
from rules.voidsiege.model.geometry import inches, place, square
from rules.voidsiege.model.rule_entries import house
from rules.voidsiege.model.scenarios import scenarios
from rules.voidsiege.model.special_events import SpecialEvent
from rules.voidsiege.views import corrections, obstacles, special_rules
from rules.voidsiege.views.exchange_story import in_contact, is_charge, without_idle_reasons
from rules.voidsiege.views.special_rules import faces

_WHY: dict[Why, str] = {
    "alone": "",
    "original-first": "The original command resolves first.",
    "movement-first": "Its movement comes before anything else.",
    "exception": "This goes ahead of the command it answers: it is a timing exception.",
    "continues": "The original command goes on.",
    "after": "A response resolves after the original, on the changed battlefield.",
    "moves-first": "In the older edition, a response moves or guards before any attack.",
    "snap-first": "In the older edition, Snap Fire comes before the move.",
    "together": "In the older edition, both sides shoot together.",
}
_NO_RESPONSE: dict[NoResponseCause, str] = {
    "no-trigger": "No response: nothing can answer {command}.",
    "no-points": "No response: {side} has no CP left.",
    "no-unit": "No response: no {side} unit has a legal answer to this {command}.",
}
_TASKS: dict[Task, str] = {
    "move": "Move {unit} now{mark}.",
    "defend": "{unit} has +1 Resolve, plus any cover, and takes no Critical Damage from the next attack{mark}.",
    "ditch": "{unit} has +1 Resolve and takes no Critical Damage from the next attack{mark}.",
    "carry-out": "{unit} carries out its {command} now{mark}.",
    "apply": "Apply {command} yourselves, with /ref if need be{mark}.",
    "melee": "Resolve the melee against {target} now{mark}.",
    "shoot": "Resolve Target Lock and Critical Damage, then damage against {target} now{mark}.",
    "lock": "Resolve Target Lock and Critical Damage against {target} now{mark}.",
    "damage-together": "Roll its other damage now; both sides' damage lands together{mark}.",
    "remove-target": "{target} is destroyed{mark}.",
}
_DEEDS: dict[Deed, str] = {
    "holds": "{side} holds {objective}",
    "works": "{side} works {objective}",
    "threatened": "{side} has an enemy near {objective}",
    "reaches-wall": "{side} has reached the wall",
    "mans-wall": "{side} mans the whole wall",
    "leaves-wall": "{side} has left the wall",
    "steals": "{side} steals that VP",
    "stands": "{side} stands at {objective}",
    "raids": "{side} raids {objective}",
    "caps": "{side} caps {objective}, which is removed",
}
_ENDINGS = {
    "entered": "the result was entered",
    "overshot": "{sides} went over {figure} VP",
    "goal": "{figure} VP reached",
    "annihilated": "the enemy is annihilated",
    "both-annihilated": "both sides are annihilated",
    "survivors": "level on VP, with more hit points left",
    "last-turn": "{most} VP to {least} after turn {figure}",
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
            return f"Roll-off{mark}: Red {red}, Blue {blue}. A tie; again."
        case events.RolledOff():
            return f"Roll-off{mark}: Red {event.dice[0]}, Blue {event.dice[1]}."
        case events.TurnBegan():
            began = f"{bold(f'Turn {event.turn}.')} {event.points} CP each{mark}."
            return f"{began} Restrictions are cleared." if event.turn > 1 else began
        case events.CommandDeclared():
            return _declared(event, mark)
        case events.TokenAssigned():
            return ""
        case events.Passed():
            return f"{player(event.seat)} passes."
        case events.NoResponse(rule="vs.turn.spoils"):
            return f"No response: {SIDES[event.seat]} has no CP left (Spoils of War)."
        case events.NoResponse():
            return _NO_RESPONSE[event.cause].format(side=SIDES[event.seat], command=event.command)
        case events.ExchangeBegan():
            return bold(f"Turn {event.turn}, exchange {event.number}: {', answered by '.join(event.commands)}")
        case events.Initiative():
            return f"Both sides shoot. {event.unit} has the initiative{mark}, so its Critical Damage lands first."
        case events.Resolving():
            at = f" at {event.target}" if event.target else ""
            return f"{event.number}. {bold(f'{event.unit}: {event.command}')}{at}. {_WHY[event.why]}".strip()
        case events.Moved() if event.start == event.end:
            return f"Stays at {place(event.end)}. {why_short(event)}".strip()
        case events.Moved(start=start, end=end):
            moves = f"Moves {inches(math.dist(start, end))}{mark}, from {place(start)} to {place(end)}."
            return f"{moves} {why_short(event)}".strip()
        case events.Retargeted():
            return f"{event.unit} will Charge {event.target}{mark}."
        case events.Failed():
            return f"The {event.part} fails{mark}. {obstacles.reason(event.obstacle)} The CP stays spent."
        case events.Guarded():
            cover = f" (cover +{event.cover})" if event.cover else ""
            return f"Resolve {event.before} → {event.after}{cover} and no Critical Damage against the next attack."
        case events.Rallied():
            return _rallied(event, mark)
        case events.StruckBack():
            return f"{event.unit} strikes back{mark}."
        case events.Locked():
            needs = "1" if event.needs == 1 else f"{event.needs} or less"
            hits = [
                plural(count, noun) for count, noun in ((event.criticals, "critical"), (event.locks, "lock")) if count
            ]
            return (
                f"{event.weapon}, Target Lock on {needs}{mark}: {faces(event.dice)}, {listing(hits or ['no locks'])}."
            )
        case events.DamageRolled():
            needs = "6" if event.needs == 6 else f"{event.needs} or more"
            damage = f"{event.damage} damage" if event.damage else "none"
            return f"Damage on {needs}{mark}: {faces(event.dice)}, {damage}."
        case events.Grievous(force=force, resolve=resolve):
            return f"Grievous Damage{mark}: Force {force} against Resolve {resolve}, {event.damage} damage."
        case events.ShieldTested():
            harm = f"{event.breaches} minor system damage, which you apply" if event.breaches else "it holds"
            shield = f"Shield {event.before} → {event.after}{mark}"
            return f"Force {event.force} + {faces(event.dice)} against {shield}: {harm}."
        case events.Damaged():
            return _damaged(event)
        case events.Restricted():
            return f"{event.unit} is now restricted from {listing(event.restrictions)}{mark}."
        case events.ExchangeEnded():
            return f"\nCP: Red {event.points[0]}, Blue {event.points[1]}."
        case events.Instructed():
            return _TASKS[event.task].format(unit=event.unit, command=event.command, target=event.target, mark=mark)
        case events.Unable():
            return f"{SIDES[event.seat]} has no unit to command, and discards 1 CP."
        case events.ScenarioBegan():
            briefing = f"{bold(event.name + '.')} {scenarios()[event.name].briefing} {SIDES[event.first]} goes first."
            return (
                f"{briefing} Already placed by their rosters: {listing(event.written)}." if event.written else briefing
            )
        case events.Placed():
            places = listing(f"{name} in {square(at)}" for name, at in event.places.items())
            return f"{SIDES[event.seat]} places {places}."
        case events.Scored():
            deed = _DEEDS[event.deed].format(side=SIDES[event.seat], objective=event.objective)
            return f"{deed}: {event.points:+} VP, now {event.total}."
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
        return f"range {inches(round(distance, 1))}"
    return "in contact already" if in_contact(distance) else f"{inches(round(distance, 1))} away"


def _rallied(event: events.Rallied, mark: str) -> str:
    if not event.dice:
        return f"{event.healed} damage cleared{mark}." if event.healed else f"There is nothing to recover{mark}."
    tests = f"Resolve tests on {event.needs} or less{mark}: {faces(event.dice)}, {plural(event.returned, 'model')} back"
    return f"{tests}, {event.healed} damage cleared." if event.healed else f"{tests}."


def _declared(event: events.CommandDeclared, mark: str) -> str:
    verb = "responds with" if event.response else "declares"
    words = f"{player(event.seat)} {verb} {bold(event.command)}{mark}"
    if event.unit:
        words += f": {event.unit}"
    if event.target:
        words += f" at {event.target}"
    if event.distance is not None:
        words += f" ({how_far(event.command, event.distance)})"
    if event.to:
        words += f", moving to {place(event.to)}" if event.target else f" moving to {place(event.to)}"
    if event.stopped_by:
        words += f", stopping at the edge of {event.stopped_by}"
    if remark := event.remark or event.objective:
        words += f", {remark}"
    if event.named_weapon:
        words += f" with {event.named_weapon}" if remark else f", with {event.named_weapon}"
    words += "."
    if event.waived:
        words += f" Played anyway, against a house ruling{HOUSE}."
    if event.tags:
        words += f" Yours to apply: {listing(event.tags)}."
    if event.say:
        words += f"\n{quote(event.say)}"
    return words


def _damaged(event: events.Damaged) -> str:
    kind = "Critical Damage" if event.critical else "damage"
    takes = f"{event.unit} takes {event.amount} {kind}{HOUSE}"
    if not event.models:
        return f"{takes} and is {bold('destroyed')}."
    down = f"{event.lost} down, " if event.lost else ""
    return f"{takes}: {down}{event.models} left{wounded(event)}."


def wounded(event: events.Damaged) -> str:
    if event.hp_left:
        return f", on {event.hp_left} HP" if event.models == 1 else f", one on {event.hp_left} HP"
    return f", carrying {event.carried} damage" if event.carried else ""
