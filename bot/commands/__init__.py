"""Every command, declared once for Discord, buttons and the terminal."""

from typing import Any

from bot.commands import agreements, catchup, game, guide, info, me, orders, play, ref, reference, roster, tournament
from bot.commands.base import Command

COMMANDS: dict[str, Command[Any]] = {
    command.name: command
    for module in (game, roster, play, guide, orders, agreements, ref, catchup, me, reference, tournament, info)
    for command in module.COMMANDS
}
GROUPS = {
    "game": "Open, join and manage this channel's game",
    "me": "Your own settings and data",
    "roster": "Your units",
    "tournament": "Run, enter and follow a tournament",
}
