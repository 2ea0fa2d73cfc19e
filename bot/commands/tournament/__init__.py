"""/tournament."""

from bot.commands.tournament import entering, organising, reporting, viewing

COMMANDS = [*organising.COMMANDS, *entering.COMMANDS, *reporting.COMMANDS, *viewing.COMMANDS]
