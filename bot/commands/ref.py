"""/ref: rulings and corrections by whoever runs the game."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from bot.commands.base import SUGGESTED, Call, Command, Options, Word, Words, continuing, done
from bot.messages import Message
from bot.services import games
from engine.actions import Correct
from engine.answers import Suggestion


class Ref(Options):
    what: Annotated[Word, SUGGESTED] = Field(description="What to rule on or correct")
    unit: Annotated[Word | None, SUGGESTED] = Field(None, description="Whom it is about")
    value: Annotated[Words | None, SUGGESTED] = Field(None, description="The new value")


async def ref(call: Call, options: Ref) -> Message:
    async with call.at_table() as (work, table):
        await games.play(work, table, Correct(seat=call.seat(table), **options.model_dump()))
    return done("Done, and on the record.")


async def complete(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    table = await call.look()
    seat = call.seat(table)
    if table.ruleset.referee not in (None, seat):
        return []
    draft = Correct(seat=seat, what=str(typed.get("what") or ""), unit=str(typed.get("unit") or ""))
    offered = table.ruleset.suggest_correction(table.game.state, draft, option)
    return continuing(str(typed.get(option) or ""), offered) if option == "value" else offered


COMMANDS: list[Command[Any]] = [Command("ref", "Make a ruling or correct the game, on the record", Ref, ref, complete)]
