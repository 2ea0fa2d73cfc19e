"""What special rules did, in a sentence each."""

from typing import assert_never

from engine.common.markup import plural
from rules.voidsiege.model import special_events as events
from rules.voidsiege.model.rule_entries import house
from rules.voidsiege.model.special_events import SpecialEvent


def faces(dice: list[int]) -> str:
    return "[" + " ".join(map(str, dice)) + "]"


def sentence(event: SpecialEvent) -> str:
    unit, mark = event.unit, house(event.rule)
    match event:
        case events.WillUsed(die=None):
            return f"{unit}: Will of the Masters drops {event.dropped}{mark}."
        case events.WillUsed():
            return (
                f"{unit} rolls [{event.die}]: Will of the Masters drops {event.dropped}, and the test against "
                f"Resolve {event.needs} costs {plural(event.lost, 'model')}{mark}."
            )
        case events.HordeReturned():
            return f"{unit} rolls {faces(event.dice)}: Horde Rule: {event.returned} back on 5 or more{mark}."
        case events.ToxicTested(source=source, needs=needs, passed=True):
            return f"{unit} rolls [{event.die}]: Toxic from {source}: the test against Resolve {needs} passes{mark}."
        case events.ToxicTested(source=source, needs=needs):
            return f"{unit} rolls [{event.die}]: Toxic from {source}: the test against Resolve {needs} fails{mark}."
        case events.FissureSpread():
            return f"{unit}: Fissure: the locks give {event.damage_dice} damage dice{mark}."
        case events.MarkChanged():
            return f"{unit}: Marked tokens {event.before} → {event.after}{mark}."
        case events.Dragged():
            return f"{unit}: Drag brings it into contact with {event.toward}{mark}."
        case events.HostGained():
            return f"{unit}: Imperfect Host: {event.held} Host tokens held{mark}."
        case events.HostSpent():
            return f"{unit}: Imperfect Host: a token cancels {event.cancelled} damage{mark}."
        case events.SchismRolled():
            return f"{unit} rolls [{event.die}]: Schism: +{event.gain} {event.stat} for one model{mark}."
        case events.LodeValued():
            return f"{unit} rolls [{event.die}]: {event.objective} is worth {event.value}{mark}."
        case events.ThreatRegained():
            return f"{unit}: {event.threat} threat points regained{mark}."
        case _:
            assert_never(event)
