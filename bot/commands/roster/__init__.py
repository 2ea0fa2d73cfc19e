"""/roster: bringing units to a game, or to a draft in a direct message."""

from bot.commands.roster import building, importing, keeping, showing
from bot.commands.roster.showing import visible_units

__all__ = ["COMMANDS", "visible_units"]

COMMANDS = [*importing.COMMANDS, *building.COMMANDS, *keeping.COMMANDS, *showing.COMMANDS]
