"""What a command would do, shown privately before it is confirmed."""

import math

from engine.text import HOUSE, bold, listing
from rules.voidsiege import options
from rules.voidsiege.geometry import inches, spot
from rules.voidsiege.legality import Declaring
from rules.voidsiege.model import Declared


def preview(declaring: Declaring, planned: Declared) -> str:
    battle, command = declaring.battle, declaring.battle.commands[planned.command]
    lines = [bold(f"{planned.unit}: {planned.title}" if planned.unit else planned.title)]
    lines[0] += f" — {options.gist(command, planned.charge)}."
    if planned.to:
        distance = inches(math.dist(battle.actor(planned).at, planned.to))
        lines.append(f"Moves {distance}, to {spot(planned.to)}.")
    if planned.target:
        lines.append(f"Attacks {planned.target} with {planned.weapon or 'no weapon'}.")
    if declaring.original:
        first = options.when(declaring, command) == "first"
        lines.append(f"Resolves {'before' if first else 'after'} the {declaring.original.title} it answers.")
    if restrictions := sorted(command.restrictions.all):
        lines.append(f"Then restricted from {listing(restrictions)}{HOUSE if 'restrictions' in command.ruled else ''}.")
    lines.append(f"Costs 1 point; you have {battle.points[declaring.seat]}.")
    return "\n".join(lines)
