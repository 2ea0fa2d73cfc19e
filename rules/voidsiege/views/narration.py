"""Events into words."""

import math
from collections.abc import Sequence
from typing import assert_never

from engine.common.markup import HOUSE, bold, listing, player, plural
from engine.timing.events import Event
from rules.voidsiege.model import events
from rules.voidsiege.model.battle import SIDES
from rules.voidsiege.model.events import BattleEvent, Why
from rules.voidsiege.model.geometry import inches, spot
from rules.voidsiege.model.rule_entries import house, rules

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
_NO_RESPONSE = {
    "no-trigger": "nothing can answer {command}",
    "no-points": "{side} has no command point left",
    "no-unit": "no {side} unit has a legal answer to this {command}",
}


def narrate(told: Sequence[Event]) -> list[str]:
    return [line for event in told if isinstance(event, BattleEvent) and (line := _line(event))]


def _dice(faces: list[int]) -> str:
    return "[" + " ".join(map(str, faces)) + "]"


def _line(e: BattleEvent) -> str:
    mark = house(e.rule)
    match e:
        case events.RolledOff():
            tie = " A tie; again." if e.dice[0] == e.dice[1] else ""
            return f"Roll-off{mark}: Red {e.dice[0]}, Blue {e.dice[1]}.{tie}"
        case events.TurnBegan():
            cleared = " Restrictions are cleared." if e.turn > 1 else ""
            return f"{bold(f'Turn {e.turn}.')} {plural(e.points, 'command point')} each{mark}.{cleared}"
        case events.CommandDeclared():
            return _declared(e, mark)
        case events.TokenAssigned():
            return ""
        case events.Passed():
            return f"{player(e.seat)} passes."
        case events.NoResponse():
            spoils = " (Spoils of War)" if e.rule == "vs.turn.spoils" else ""
            return f"No response: {_NO_RESPONSE[e.cause].format(side=SIDES[e.seat], command=e.command)}{spoils}."
        case events.ExchangeBegan():
            return bold(f"Turn {e.turn}, exchange {e.number}: {', answered by '.join(e.commands)}")
        case events.Initiative():
            return f"Both sides shoot. {e.unit} has the initiative{mark}, so its Critical Damage lands first."
        case events.Resolving():
            at = f" at {e.target}" if e.target else ""
            return f"{e.number}. {bold(f'{e.unit}: {e.command}')}{at}. {_WHY[e.why]}".strip()
        case events.Moved():
            if e.start == e.end:
                return f"Stays at {spot(e.end)}."
            return f"Moves {inches(math.dist(e.start, e.end))}{mark}, from {spot(e.start)} to {spot(e.end)}."
        case events.Retargeted():
            return f"{e.unit} will Charge {e.target}{mark}."
        case events.Failed():
            return f"The {e.part} fails{mark}. {e.reason} The point stays spent."
        case events.Guarded():
            cover = f" (cover +{e.cover})" if e.cover else ""
            return f"Resolve {e.before} → {e.after}{cover} and no Critical Damage against the next attack."
        case events.Rallied():
            tests = f"Resolve tests on {e.needs} or less: {_dice(e.dice)}, " if e.dice else ""
            return f"Rally{mark}: {tests}{plural(e.returned, 'model')} back, {e.healed} damage cleared."
        case events.StruckBack():
            return f"{e.unit} strikes back{mark}."
        case events.Locked():
            needs = "1" if e.needs == 1 else f"{e.needs} or less"
            hits = [plural(n, noun) for n, noun in ((e.criticals, "critical"), (e.locks, "lock")) if n]
            return f"{e.weapon}, Target Lock on {needs}{mark}: {_dice(e.dice)}, {listing(hits or ['no locks'])}."
        case events.DamageRolled():
            needs = "6" if e.needs == 6 else f"{e.needs} or more"
            return f"Damage on {needs}{mark}: {_dice(e.dice)}, {plural(e.damage, 'point') if e.damage else 'none'}."
        case events.Grievous():
            return f"Grievous Damage{mark}: Force {e.force} against Resolve {e.resolve}, {plural(e.damage, 'point')}."
        case events.Damaged():
            return _damaged(e)
        case events.Restricted():
            return f"{e.unit} is now restricted from {listing(e.restrictions)}{mark}."
        case events.ExchangeEnded():
            return f"\nPoints: Red {e.points[0]}, Blue {e.points[1]}."
        case events.Corrected():
            return f"{bold('Corrected:')} {e.words}."
        case events.Special():
            return f"{e.unit}{f' rolls {_dice(e.dice)}' if e.dice else ''}: {e.words}{mark}."
        case events.ShieldTested():
            harm = f"{e.breaches} minor system damage, which you apply" if e.breaches else "it holds"
            return f"Force {e.force} + {_dice(e.dice)} against Shield {e.before} → {e.after}{mark}: {harm}."
        case events.Instructed():
            return f"{e.words}{mark}."
        case events.Unable():
            return f"{SIDES[e.seat]} has no unit to command, and discards a point."
        case events.ScenarioBegan():
            written = f" Already placed by their rosters: {listing(e.written)}." if e.written else ""
            return f"{bold(e.name + '.')} {SIDES[e.first]} is the first player. {rules()[e.rule or ''].text}{written}"
        case events.Placed():
            return f"{SIDES[e.seat]} places {listing(f'{name} at {spot(at)}' for name, at in e.places.items())}."
        case events.Scored():
            return f"{SIDES[e.seat]} {e.reason}: {e.points:+} VP, now {e.total}."
        case events.Amended():
            return "\n".join([bold(f"This table's own rules{mark}:"), *e.changes])
        case _:
            assert_never(e)


def _declared(e: events.CommandDeclared, mark: str) -> str:
    words = f"{player(e.seat)} {'responds with' if e.response else 'declares'} {bold(e.command)}{mark}"
    if e.unit:
        words += f": {e.unit}"
    if e.target:
        words += f" at {e.target}" + (f" ({inches(e.distance)})" if e.distance is not None else "")
    if e.to:
        words += f"{',' if e.target else ''} moving to {spot(e.to)}"
    words += f", {e.remark}." if e.remark else "."
    words += f" Played anyway, against a house ruling{HOUSE}." if e.waived else ""
    words += f" Yours to apply: {listing(e.tags)}." if e.tags else ""
    return words + (f"\n“{e.say}”" if e.say else "")


def _damaged(e: events.Damaged) -> str:
    words = f"{e.unit} takes {e.amount} {'Critical Damage' if e.critical else 'damage'}{HOUSE}"
    if not e.models:
        return f"{words} and is {bold('destroyed')}."
    carried = f", carrying {e.carried} damage" if e.carried else ""
    return f"{words}: {f'{e.lost} down, ' if e.lost else ''}{e.models} left{carried}."
