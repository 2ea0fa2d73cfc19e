"""/roster: bringing units to a game, or to a draft in a direct message."""

from bot.commands.roster import building, importing, keeping, showing
from bot.commands.roster.showing import complete_any_unit, visible_units

__all__ = ["COMMANDS", "complete_any_unit", "visible_units"]

COMMANDS = [*importing.COMMANDS, *building.COMMANDS, *keeping.COMMANDS, *showing.COMMANDS]
