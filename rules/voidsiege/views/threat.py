"""What one unit could do next, in words to go with its picture."""

from rules.voidsiege.mechanics import areas, battlefield
from rules.voidsiege.model.battle import Battle, Unit
from rules.voidsiege.model.geometry import inches
from rules.voidsiege.model.words import listing, shown, tr


def describe(battle: Battle, unit: Unit) -> str:
    moves = [
        f"{shown(each.name)} {inches(battlefield.reach(unit, each))}" for each in areas.distinct_moves(battle, unit)
    ]
    lines = [tr("Reach: {moves}.", moves=listing(moves, "or"))] if moves else []
    if shot := areas.threat(battle, unit, charge=False):
        lines.append(
            tr(
                "Threat: {command} can hit a unit up to {inches} away, given sight.",
                command=shot.command.name,
                inches=inches(shot.inches),
            )
        )
    if charge := areas.threat(battle, unit, charge=True):
        lines.append(
            tr(
                "{command} can carry a Charge to a unit up to {inches} away.",
                command=charge.command.name,
                inches=inches(charge.inches),
            )
        )
    if unit.restrictions:
        lines.append(tr("It could do more once its restrictions end with the turn."))
    return "\n".join(lines)
