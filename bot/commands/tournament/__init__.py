"""/tournament."""

from bot.commands.tournament import entrants, league, organiser, rejections, results, rosters, standings, steering

COMMANDS = [
    *organiser.COMMANDS,
    *entrants.COMMANDS,
    *rosters.COMMANDS,
    *rejections.COMMANDS,
    *steering.COMMANDS,
    *league.COMMANDS,
    *results.COMMANDS,
    *standings.COMMANDS,
]
