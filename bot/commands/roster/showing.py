"""/roster show."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from bot.commands.framework import SUGGESTED, Call, Command, Options, Word
from bot.commands.roster import destination
from bot.messages import Message
from bot.services.games.loaded_game import LoadedGame
from engine.common.answers import Suggestion
from engine.common.language import later, tr
from engine.common.names import match


class Show(Options):
    unit: Annotated[Word | None, SUGGESTED] = Field(
        None, description=later("Anyone's unit; leave out for all of yours")
    )


async def show(call: Call, options: Show) -> Message:
    if options.unit:
        here = await destination.look(call)
        names = [
            match(
                options.unit, _known(call, here), tr("unit"), here.ruleset.lookups.other_names, here.ruleset.views.shown
            )
        ]
    else:
        here, _ = await destination.seated(call)
        names = here.units
    sheets = [here.ruleset.views.sheet(here.state, name, here.seat) for name in names]
    return Message(text="\n\n".join(sheets) or tr("You have no units yet. Try /roster starter or /roster import."))


def visible_units(call: Call, loaded: LoadedGame) -> list[str]:
    game, viewer = loaded.game, loaded.seat_of(call.user.id)
    return [unit for seat in game.seats for unit in loaded.ruleset.rosters.visible_units(game.state, seat, viewer)]


def _known(call: Call, here: destination.Destination) -> list[str]:
    return visible_units(call, call.loaded) if call.loaded else here.units


async def complete_any_unit(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    here = await destination.look(call)
    return here.offered(_known(call, here))


COMMANDS: list[Command[Any]] = [
    Command("roster show", later("See units in full"), Show, show, complete_any_unit, anywhere=True),
]
