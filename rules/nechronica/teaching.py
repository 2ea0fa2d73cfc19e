"""When each lesson of a first battle matters. The engine sees to it that none is told twice."""

from collections.abc import Iterator, Sequence

from engine.common.stored import Seat
from engine.parts.opponent import Hint
from engine.timing.agenda import PromptStep
from engine.timing.events import Event
from rules.nechronica.declaring import options
from rules.nechronica.mechanics import check_and_damage, modifiers
from rules.nechronica.model import events
from rules.nechronica.model.battle import Battle, Combatant
from rules.nechronica.model.terms import distance
from rules.nechronica.model.words import tr
from rules.nechronica.timing.check_timing import CheckWindow
from rules.nechronica.timing.count import DeclareActions, RapidWindow
from rules.nechronica.timing.damage_timing import DamageWindow
from rules.nechronica.timing.effects.madness_effects import GainMadness
from rules.nechronica.timing.effects.part_effects import BreakParts
from rules.nechronica.views import lessons

_ATTACKS_NAMED = 3


def introduction(battle: Battle, seat: Seat) -> Iterator[Hint]:
    if doll := next((doll for doll in battle.dolls() if doll.seat == seat), None):
        yield Hint(f"doll {seat}", lessons.doll(doll, _attacks(doll)), urgent=True)  # not shown


def before_answering(battle: Battle, step: PromptStep[Battle], seat: Seat) -> Iterator[Hint]:
    """Yield what a player needs for the question that she faces."""
    if isinstance(step, DeclareActions):
        yield from _declaring(battle, step.declaring(battle, seat).due()[0])
    elif isinstance(step, RapidWindow):
        yield Hint("rapids", tr(lessons.RAPIDS), urgent=True)
    elif isinstance(step, CheckWindow):
        if battle.checks[-1].kind == "attack":
            yield Hint("nc.attack.table", tr(lessons.CHECK), urgent=True)
        yield from _reroll(battle, step, seat)
    elif isinstance(step, DamageWindow):
        yield Hint("nc.damage.window", tr(lessons.DAMAGE), urgent=True)
    elif isinstance(step, BreakParts):
        yield Hint("breaking", tr(lessons.DOLL_BREAKS), urgent=True)
    elif isinstance(step, GainMadness):
        yield _fetters(battle, battle.units[step.unit])


def after(battle: Battle, happened: Sequence[Event]) -> Iterator[Hint]:
    """Yield what explains these events, for when they came about with nobody being asked."""
    for event in happened:
        match event:
            case events.Declared(timing="rapid"):
                yield Hint("rapids", tr(lessons.RAPIDS), urgent=True)
            case events.Broke() if any(doll.name == event.unit for doll in battle.dolls()):
                yield Hint("breaking", tr(lessons.DOLL_BREAKS), urgent=True)
            case events.Broke():
                yield Hint("damage", tr(lessons.PAWN_BREAKS))
            case events.MadnessChanged() if event.after > event.before:
                yield _fetters(battle, battle.units[event.unit])
            case events.RoundEnded():
                yield from (_fetters(battle, doll) for doll in battle.dolls())
            case events.WentMad():
                yield Hint("mad", lessons.gone_mad(event.unit, event.toward), urgent=True)


def _attacks(doll: Combatant) -> list[str]:
    """Name her last few attacks, since a sheet lists her weapons after her bare hands."""
    names = [part.name for part in doll.intact() if part.maneuver.attack_type and part.maneuver.timing == "action"]
    return list(dict.fromkeys(names))[-_ATTACKS_NAMED:]


def _declaring(battle: Battle, doll: Combatant) -> Iterator[Hint]:
    if enemies := [unit for unit in battle.standing() if unit.opposes(doll)]:
        farthest = max(enemies, key=lambda unit: distance(doll.area, unit.area))  # It makes the clearest example.
        yield Hint("range", lessons.reach(doll, farthest, distance(doll.area, farthest.area)), urgent=True)
    if pawns_actions := [use for use in battle.actions if not battle.units[use.unit].doll]:
        yield Hint("nc.action.reverse-order", tr(lessons.ORDER))
        threatened = any(use.target == doll.name for use in pawns_actions)
        if threatened and not any(part.maneuver.timing == "rapid" for part in doll.intact()):
            yield Hint("no rapids", lessons.no_rapids(doll))  # not shown


def _fetters(battle: Battle, doll: Combatant) -> Hint:
    spared = modifiers.has_trait(battle, doll, "no-routine-madness")
    return Hint("fetters", lessons.fetters(doll, spared), urgent=True)


def _reroll(battle: Battle, step: CheckWindow, seat: Seat) -> Iterator[Hint]:
    for _, plan in options.listed(step.declaring(battle, seat)):
        use, doll = plan.use, battle.units[plan.use.unit]
        bought = use.part is None and use.option != check_and_damage.free_reroll(battle)
        if bought and (fetter := doll.fetter(use.option)):
            yield Hint("reroll", lessons.reroll(doll, fetter), urgent=True)
