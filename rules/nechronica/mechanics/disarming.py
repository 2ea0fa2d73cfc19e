"""Whether a maneuver that has been declared still has a user and a part to carry it out."""

from rules.nechronica.mechanics import modifiers
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Check, Use
from rules.nechronica.model.facts import Obstacle


def at_its_turn(battle: Battle, use: Use) -> Obstacle | None:
    """A borrowed maneuver needs its lender too, such as Extra Arm. By the lender's own turn, its work is done."""
    if use.effects and all(isinstance(effect, vocabulary.Borrow) for effect in use.effects):
        return None
    lender = battle.find(use.through)
    return _obstacle(battle, use) or (_obstacle(battle, lender) if lender else None)


def during(battle: Battle, check: Check) -> Obstacle | None:
    """A maneuver is pending until its check is over, so a response such as Gun Kata can still stop it."""
    use = rolled_for(battle, check)
    if use is None or use.part is None or use.part in check.paid or use.due is not None:
        return None
    # An Auto may be set off by its own part's breaking.
    return None if battle.units[use.unit].parts[use.part].maneuver.timing == "auto" else _obstacle(battle, use)


def rolled_for(battle: Battle, check: Check) -> Use | None:
    """The maneuver that the check in hand decides, if it decides one."""
    return battle.attacks[-1].use if check.kind == "attack" else check.escape


def _obstacle(battle: Battle, use: Use) -> Obstacle | None:
    unit = battle.units[use.unit]
    part = unit.parts[use.part or 0]
    if unit.status != "field" or not (unit.standing or unit.lingers or part.maneuver.when_annihilated):
        return Obstacle(cause="user-out", user=unit.name, rule="nc.ruling.destroyed-actor")
    if not (modifiers.usable(unit, part) or part.maneuver.cost_part == "itself"):
        by_the_book = battle.settings.dying_blows or battle.checks
        rule = "nc.use.broken-by-rapid" if by_the_book else "nc.ruling.destroyed-actor"
        return Obstacle(cause="part-broken", maneuver=part.name, rule=rule)
    return None
