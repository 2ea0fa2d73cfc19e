"""/tournament."""

from bot.commands.tournament import entrants, organiser, results, standings

COMMANDS = [*organiser.COMMANDS, *entrants.COMMANDS, *results.COMMANDS, *standings.COMMANDS]
