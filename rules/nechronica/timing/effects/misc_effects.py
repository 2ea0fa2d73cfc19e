"""Effects on AP, on pending maneuvers and on who is in the battle."""

from engine.common.names import unused
from engine.timing.agenda import Play
from rules.nechronica.mechanics import modifiers
from rules.nechronica.model import events, vocabulary
from rules.nechronica.model.battle import Battle, Combatant, Use
from rules.nechronica.model.events import tell
from rules.nechronica.model.facts import Obstacle
from rules.nechronica.model.profiles import MAX_UNITS, Profile
from rules.nechronica.model.terms import AreaName, shifted
from rules.nechronica.rosters import files
from rules.nechronica.timing.effects.apply_effects import reached
from rules.nechronica.timing.effects.movement_effects import Shift
from rules.nechronica.timing.effects.part_effects import thin


def stagger(play: Play[Battle], unit: Combatant) -> None:
    if modifiers.has_trait(play.state, unit, "immovable"):
        tell(play, events.Affected(unit=unit.name, change="ignores-stagger", rule="nc.fx.stagger"))
    elif unit.standing:
        unit.ap -= 2
        tell(play, events.ApLost(unit=unit.name, cause="Stagger", ap=unit.ap, rule="nc.fx.stagger"))


def enter(play: Play[Battle], unit: Combatant, area: AreaName) -> None:
    """Bring a pawn onto the field in the middle of a battle."""
    battle = play.state
    battle.units[unit.name] = unit
    unit.status = "field"
    unit.area = area
    unit.fresh = False
    unit.ap = min(modifiers.max_ap(battle, unit), max(0, battle.count - 1))
    tell(
        play,
        events.Arrived(
            unit=unit.name, area=area, strength=unit.strength, noun=unit.made_of, ap=unit.ap, rule="nc.fx.reinforce"
        ),
    )


def summon(play: Play[Battle], seat: int, template: str, area: AreaName, members: int | None) -> None:
    battle = play.state
    if len(battle.units) >= MAX_UNITS:
        tell(play, events.Affected(unit=template, change="no-room", rule="nc.ruling.loops"))
        return
    profile = Profile.model_validate({"name": unused(template, battle.units), "from": template, "members": members})
    enter(play, files.combatant(profile, seat), area)


def apply_stagger(effect: vocabulary.Stagger, play: Play[Battle], use: Use) -> None:
    for unit in reached(play.state, effect, use):
        stagger(play, unit)


def apply_drain(effect: vocabulary.Drain, play: Play[Battle], use: Use) -> None:
    for unit in reached(play.state, effect, use):
        unit.ap -= effect.by
        tell(play, events.ApLost(unit=unit.name, cause=use.name, ap=unit.ap, rule="nc.resolve.per-maneuver"))


def apply_discount(effect: vocabulary.Discount, play: Play[Battle], use: Use) -> None:
    for unit in reached(play.state, effect, use):
        unit.discount += 1
        tell(
            play,
            events.Affected(unit=unit.name, change="discount", amount=unit.discount, rule="nc.ap.pay-on-declare"),
        )


def apply_spine(effect: vocabulary.Spine, play: Play[Battle], use: Use) -> None:
    count = play.state.count
    for unit in reached(play.state, effect, use):
        unit.spine = 1 + (unit.spine if unit.spine_count in (count, count - 1) else 0)
        unit.spine_count = count - 1
        tell(play, events.Affected(unit=unit.name, change="spine", amount=unit.spine, rule="nc.fx.spine"))


def apply_bind(effect: vocabulary.Bind, play: Play[Battle], use: Use) -> None:
    play.state.units[use.unit].parts[use.part or 0].partner = use.target
    tell(play, events.Affected(unit=use.unit, change="partner", name=use.target or "", rule="nc.auto.immediate"))


def apply_take_over(effect: vocabulary.TakeOver, play: Play[Battle], use: Use) -> None:
    if taken := play.state.find(use.answers):
        taken.target = use.unit
        tell(play, events.Affected(unit=use.unit, change="takes-over", name=taken.name, rule="nc.auto.immediate"))


def apply_cancel(effect: vocabulary.Cancel, play: Play[Battle], use: Use) -> None:
    for other in play.state.pending:
        if use.answers in (other.id, other.through):
            other.cancelled = True
            rule = "nc.rapid.declare" if other.timing == "rapid" else "nc.ruling.anticipate-option"
            tell(play, events.Affected(unit=other.unit, change="cancelled", name=other.name, rule=rule))


def apply_borrow(effect: vocabulary.Borrow, play: Play[Battle], use: Use) -> None:
    """What it lent was declared after it, and so has already resolved."""


def apply_reinforce(effect: vocabulary.Reinforce, play: Play[Battle], use: Use) -> None:
    user = play.state.units[use.unit]
    source = play.state.units[use.target or use.unit]
    if effect.consumes:
        needed = play.roll(10) if effect.consumes == "d10" else effect.consumes
        enough = source.members >= needed
        thin(play, source, needed, "nc.fx.reinforce")
        if not enough:
            tell(play, events.Affected(unit=source.name, change="too-few", rule="nc.fx.reinforce"))
            return
    members = play.roll(10) if effect.members == "d10" else effect.members
    summon(play, user.seat, effect.pawn, use.area or source.area, members)


def apply_transform(effect: vocabulary.Transform, play: Play[Battle], use: Use) -> None:
    battle, old = play.state, play.state.units[use.unit]
    new = next((unit for unit in battle.units.values() if unit.status == "reserve" and unit.seat == old.seat), None)
    if new is None:
        tell(play, events.Failed(name=use.name, obstacle=Obstacle(cause="no-reserve"), rule="nc.fx.reinforce"))
        return
    old.status = "gone"
    new.later_form = True
    tell(play, events.Affected(unit=old.name, change="transforms", name=new.name, rule="nc.fx.reinforce"))
    enter(play, new, old.area)
    areas = list(dict.fromkeys(shifted(old.area, steps) for steps in (0, -1, 1)))
    play.push(Shift(unit=new.name, moved=[new.name], areas=areas, placed=True))
