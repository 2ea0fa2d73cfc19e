"""/tournament."""

from bot.commands.tournament import entrants, organiser, results, rosters, standings, steering

COMMANDS = [
    *organiser.COMMANDS,
    *entrants.COMMANDS,
    *rosters.COMMANDS,
    *steering.COMMANDS,
    *results.COMMANDS,
    *standings.COMMANDS,
]
