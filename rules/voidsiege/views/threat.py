"""What one unit could do next, in words to go with its picture."""

from engine.common.markup import listing
from rules.voidsiege.mechanics import areas, battlefield
from rules.voidsiege.model.battle import Battle, Unit
from rules.voidsiege.model.geometry import inches


def describe(battle: Battle, unit: Unit) -> str:
    moves = [f"{each.name} {inches(battlefield.reach(unit, each))}" for each in areas.distinct_moves(battle, unit)]
    lines = [f"Reach: {listing(moves, 'or')}."] if moves else []
    if shot := areas.threat(battle, unit, charge=False):
        lines.append(f"Threat: {shot.command.name} can hit a unit up to {inches(shot.inches)} away, given sight.")
    if charge := areas.threat(battle, unit, charge=True):
        lines.append(f"{charge.command.name} can carry a Charge to a unit up to {inches(charge.inches)} away.")
    if unit.restrictions:
        lines.append("It could do more once its restrictions end with the turn.")
    return "\n".join(lines)
