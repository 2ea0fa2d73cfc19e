"""What a command would do, shown privately before it is confirmed."""

import math

from engine.common.markup import HOUSE, bold, listing
from rules.voidsiege.declaring import options
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.model.battle import Declared
from rules.voidsiege.model.geometry import inches, spot


def preview(declaring: Declaring, planned: Declared) -> str:
    battle, command = declaring.battle, declaring.battle.commands[planned.command]
    lines = [bold(f"{planned.unit}: {planned.title}" if planned.unit else planned.title)]
    lines[0] += f" — {options.gist(command, planned.charge)}."
    if planned.to:
        distance = inches(math.dist(battle.actor(planned).at, planned.to))
        lines.append(f"Moves {distance}, to {spot(planned.to)}{f', {planned.remark}' if planned.remark else ''}.")
    if planned.target:
        lines.append(
            f"Attacks {planned.target}" + (f" with {planned.weapon or 'no weapon'}." if battle.measured else ".")
        )
    if declaring.original:
        when = {"first": "before", "together": "together with"}.get(options.when(declaring, planned), "after")
        lines.append(f"Resolves {when} the {declaring.original.title} it answers.")
    if restrictions := sorted(command.restrictions.all):
        lines.append(f"Then restricted from {listing(restrictions)}{HOUSE if 'restrictions' in command.ruled else ''}.")
    lines.append(f"Costs 1 point; you have {battle.points[declaring.seat]}.")
    return "\n".join(lines)
