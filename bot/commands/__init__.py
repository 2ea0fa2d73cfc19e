"""Every command, declared once for Discord, buttons and the terminal."""

from typing import Any

from bot.commands import (
    answer,
    board,
    campaign,
    consent,
    correct,
    dial,
    ending,
    export,
    front_door,
    game_list,
    guided_declaration,
    history,
    inbox,
    ladder,
    lobby,
    lookup,
    me,
    odds,
    orders,
    plans,
    practice,
    replay,
    roster,
    screen,
    server,
    tournament,
)
from bot.commands.framework import Command
from engine.common.language import later

COMMANDS: dict[str, Command[Any]] = {
    command.name: command
    for module in (
        lobby,
        roster,
        answer,
        guided_declaration,
        odds,
        orders,
        dial,
        plans,
        practice,
        consent,
        correct,
        screen,
        ending,
        replay,
        campaign,
        inbox,
        game_list,
        history,
        export,
        me,
        server,
        lookup,
        tournament,
        ladder,
        board,
        front_door,
    )
    for command in module.COMMANDS
}
GROUPS = {
    "game": later("Open, join and manage this channel's game"),
    "me": later("Your own settings and data"),
    "roster": later("Your units"),
    "tournament": later("Run, enter and follow a tournament"),
}
