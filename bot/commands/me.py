"""/me set and /me forget: a player's time zone and quiet hours, and being forgotten."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from bot.commands.base import BUTTON_ONLY, SUGGESTED, Call, Command, Options, Word, done
from bot.messages import Button, Message, Press
from bot.services import forgetting, people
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


class Forget(Options):
    sure: Annotated[bool, BUTTON_ONLY] = False


async def forget(call: Call, options: Forget) -> Message:
    if not options.sure:
        sure = Button(label="Erase my data", press=Press(command="me forget", args={"sure": "True"}), style="danger")
        return done(
            "This erases your name, id, settings and saved rosters, in every server and for good. You concede your "
            "running games and drop out of tournaments. Your moves, unit names and `say` words stay in the other "
            "players' logs, under a seat's name. Messages already posted stay in Discord.",
            sure,
        )
    await forgetting.forget_player(call.app, call.user.id)
    return done("I have forgotten you. The host's daily backups forget you within a week.")


COMMANDS: list[Command[Any]] = [
    Command("me set", "Your time zone and quiet hours", Me, me, complete, anywhere=True),
    Command("me forget", "Erase everything that I keep about you", Forget, forget, anywhere=True),
]
