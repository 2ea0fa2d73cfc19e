"""The special rules and scenario rules that act as a unit takes its token."""

import math

from engine.timing.agenda import Play
from rules.voidsiege.mechanics import battlefield, combat, scoring
from rules.voidsiege.model import special_events
from rules.voidsiege.model.battle import Battle, Boost, Declared, Unit


def set_off(play: Play[Battle], declared: Declared) -> None:
    battle = play.state
    unit = battle.actor(declared)
    if declared.dropped:
        _will_of_the_masters(play, unit, declared.dropped)
    for boost in declared.boosts:
        _schism(play, unit, boost)
    if base := scoring.base_to_raid(battle, unit):
        declared.raided = True
        play.emit(scoring.award(battle, scoring.Award(unit.seat, 1, "raids", base.name)))


def _will_of_the_masters(play: Play[Battle], unit: Unit, dropped: str) -> None:
    unit.restrictions.remove(dropped)
    event = special_events.WillUsed(unit=unit.name, dropped=dropped, rule="vs.gap.will")
    if play.state.measured:
        event.die = play.roll(6)
        event.needs = battlefield.standing_resolve(play.state, unit)
        event.lost = min(unit.models, combat.lost_to_will(event.die, event.needs))
    unit.models -= event.lost
    play.emit(event)
    combat.mourn(play.emit, unit, event.lost)


def _schism(play: Play[Battle], unit: Unit, boost: Boost) -> None:
    die = play.roll(6)
    boost.roll = math.ceil(die / 2)
    unit.host -= 1
    play.emit(
        special_events.SchismRolled(unit=unit.name, die=die, stat=boost.stat, gain=boost.gain, rule="vs.gap.schism")
    )
