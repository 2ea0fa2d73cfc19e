"""What special rules did, in a sentence each."""

from typing import assert_never

from engine.common.language import keyword
from rules.voidsiege.model import special_events as events
from rules.voidsiege.model.rule_entries import house
from rules.voidsiege.model.special_events import SpecialEvent
from rules.voidsiege.model.words import tr, trn


def faces(dice: list[int]) -> str:
    return "[" + " ".join(map(str, dice)) + "]"


def sentence(event: SpecialEvent) -> str:
    unit, mark = event.unit, house(event.rule)
    match event:
        case events.WillUsed(die=None):
            return tr("{unit}: Will of the Masters drops {dropped}{mark}.", unit=unit, dropped=event.dropped, mark=mark)
        case events.WillUsed():
            return trn(
                "{unit} rolls [{die}]: Will of the Masters drops {dropped}, and the test against Resolve "
                "{needs} costs {n} model{mark}.",
                "{unit} rolls [{die}]: Will of the Masters drops {dropped}, and the test against Resolve "
                "{needs} costs {n} models{mark}.",
                event.lost,
                unit=unit,
                die=event.die,
                dropped=event.dropped,
                needs=event.needs,
                mark=mark,
            )
        case events.HordeReturned():
            return tr(
                "{unit} rolls {faces}: Horde Rule: {returned} back on 5 or more{mark}.",
                unit=unit,
                faces=faces(event.dice),
                returned=event.returned,
                mark=mark,
            )
        case events.ToxicTested(source=source, needs=needs, passed=True):
            return tr(
                "{unit} rolls [{die}]: Toxic from {source}: the test against Resolve {needs} passes{mark}.",
                unit=unit,
                die=event.die,
                source=source,
                needs=needs,
                mark=mark,
            )
        case events.ToxicTested(source=source, needs=needs):
            return tr(
                "{unit} rolls [{die}]: Toxic from {source}: the test against Resolve {needs} fails{mark}.",
                unit=unit,
                die=event.die,
                source=source,
                needs=needs,
                mark=mark,
            )
        case events.FissureSpread():
            return tr(
                "{unit}: Fissure: the locks give {damage_dice} damage dice{mark}.",
                unit=unit,
                damage_dice=event.damage_dice,
                mark=mark,
            )
        case events.MarkChanged():
            return tr(
                "{unit}: Marked tokens {before} → {after}{mark}.",
                unit=unit,
                before=event.before,
                after=event.after,
                mark=mark,
            )
        case events.Dragged():
            return tr(
                "{unit}: Drag brings it into contact with {toward}{mark}.", unit=unit, toward=event.toward, mark=mark
            )
        case events.HostGained():
            return tr("{unit}: Imperfect Host: {held} Host tokens held{mark}.", unit=unit, held=event.held, mark=mark)
        case events.HostSpent():
            return tr(
                "{unit}: Imperfect Host: a token cancels {cancelled} damage{mark}.",
                unit=unit,
                cancelled=event.cancelled,
                mark=mark,
            )
        case events.SchismRolled():
            return tr(
                "{unit} rolls [{die}]: Schism: +{gain} {stat} for one model{mark}.",
                unit=unit,
                die=event.die,
                gain=event.gain,
                stat=keyword(event.stat),
                mark=mark,
            )
        case events.LodeValued():
            return tr(
                "{unit} rolls [{die}]: {objective} is worth {value}{mark}.",
                unit=unit,
                die=event.die,
                objective=event.objective,
                value=event.value,
                mark=mark,
            )
        case events.ThreatRegained():
            return tr("{unit}: {threat} threat points regained{mark}.", unit=unit, threat=event.threat, mark=mark)
        case _:
            assert_never(event)
