"""/me: a player's time zone and quiet hours."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from bot.commands.base import SUGGESTED, Call, Command, Options, Word
from bot.messages import Message
from bot.services import people
from engine import quiet
from engine.answers import Suggestion
from engine.names import find
from engine.refusal import Refusal


class Me(Options):
    timezone: Annotated[Word | None, SUGGESTED] = Field(None, description="Such as Europe/Berlin")
    quiet: Word | None = Field(None, description="When your clock stops, such as 23:00-07:00, or off")


async def me(call: Call, options: Me) -> Message:
    async with call.work() as work:
        person = await people.load(work.sql, call.user.id)
        if options.timezone:
            person.zone = quiet.zone(options.timezone)
        if options.quiet:
            person.quiet = None if find(options.quiet, ["off", "none"]) else quiet.hours(options.quiet)
        if person.quiet and not person.zone:
            raise Refusal("Quiet hours need your time zone too. Add `timezone`.")
        if options.timezone or options.quiet:
            await people.save(work.sql, call.user.id, person)
    hours = quiet.spell(*person.quiet) if person.quiet else "none"
    return Message(
        text=f"Time zone: {person.zone or 'not set'}. Quiet hours: {hours}.\n"
        "Your clock stops during quiet hours, except in live games. A change affects only later prompts."
    )


async def complete(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    return [Suggestion(zone) for zone in quiet.zones()]


COMMANDS: list[Command[Any]] = [Command("me", "Your time zone and quiet hours", Me, me, complete, anywhere=True)]
