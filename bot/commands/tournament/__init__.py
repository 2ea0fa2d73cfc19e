"""/tournament."""

from bot.commands.tournament import entrants, organiser, rejections, results, rosters, standings, steering

COMMANDS = [
    *organiser.COMMANDS,
    *entrants.COMMANDS,
    *rosters.COMMANDS,
    *rejections.COMMANDS,
    *steering.COMMANDS,
    *results.COMMANDS,
    *standings.COMMANDS,
]
