"""/me set and /me forget: a player's time zone and quiet hours, and being forgotten."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from bot.commands.framework import BUTTON_ONLY, SUGGESTED, Call, Command, Options, Word, done
from bot.messages import Button, Message, Press
from bot.services.admin import erasure
from bot.services.players import preferences, quiet_hours, zones
from engine.common.answers import Suggestion
from engine.common.language import keyword, later, noted, tr
from engine.common.names import find
from engine.common.refusal import Refusal

_EXAMPLE = "/me set timezone:Tokyo quiet:23-7"  # not shown


class Me(Options):
    timezone: Annotated[Word | None, SUGGESTED] = Field(
        None, description=later("A city, a country, or such as JST or UTC+5:30")
    )
    quiet: Word | None = Field(None, description=later("When your clock stops, such as 23:00-07:00, or off"))


async def me(call: Call, options: Me) -> Message:
    meant = zones.meanings(options.timezone) if options.timezone else []
    hours = None
    if options.quiet and not find(options.quiet, quiet_hours.OFF, shown=keyword):
        hours = quiet_hours.hours(options.quiet)
    async with call.transaction() as tx:
        if len(meant) > 1:
            return _which_zone(options, meant, tx.now)
        person = await preferences.load(tx.sql, call.user.id)
        if meant:
            person.zone = meant[0]
        if options.quiet:
            person.quiet = hours
        if person.quiet and not person.zone:
            raise Refusal(tr("Quiet hours need your time zone too, as in: {example}", example=_EXAMPLE))
        if options.timezone or options.quiet:
            await preferences.save(tx.sql, call.user.id, person)
    return _confirmation(person, tx.now)


def _which_zone(options: Me, meant: list[str], now: float) -> Message:
    press = Press(command="me set", args=options.model_dump(exclude_none=True))
    buttons = [
        Button(label=noted(zone, zones.local_time(zone, now)), press=press.given(timezone=zone)) for zone in meant
    ]
    return done(
        tr(
            "Nothing is saved yet: “{timezone}” could mean several time zones. Which is yours?",
            timezone=options.timezone,
        ),
        *buttons,
    )


def _confirmation(person: preferences.Person, now: float) -> Message:
    zone = tr("not set")
    if person.zone:
        zone = tr(
            "{zone}, where it is {local_time}",
            zone=zones.spell(person.zone),
            local_time=zones.local_time(person.zone, now),
        )
    hours = quiet_hours.spell(*person.quiet) if person.quiet else keyword("none")
    lines = [tr("Time zone: {zone}. Quiet hours: {hours}.", zone=zone, hours=hours)]
    if zone.startswith("UTC"):
        lines.append(tr("This does not follow summer time. If your clocks change, name your nearest big city."))
    lines.append(tr("Your clock stops during quiet hours, except in live games. A change affects only later prompts."))
    if not person.zone:
        lines.append(tr("To set them: {example}", example=_EXAMPLE))
    return Message(text="\n".join(lines))


async def complete(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    return [Suggestion(zone, shown=zone) for zone in zones.suggest(str(typed.get(option) or "")[:100])]


class Forget(Options):
    sure: Annotated[bool, BUTTON_ONLY] = False


async def forget(call: Call, options: Forget) -> Message:
    if not options.sure:
        sure = Button(
            label=tr("Erase my data"), press=Press(command="me forget", args={"sure": "True"}), style="danger"
        )
        return done(
            tr(
                "This erases your name, id, settings, ratings and saved rosters, in every server and for "
                "good. You concede your running games and drop out of tournaments. Your moves, unit names "
                "and `say` words stay in the other players' logs, under a seat's name. Messages already "
                "posted stay in Discord."
            ),
            sure,
        )
    if await erasure.forget_player(call.app, call.user.id, call.user.name):
        return done(tr("I have forgotten you, and so have my backups."))
    return done(tr("I have forgotten you, but could not yet clear all my files. I will try again every day."))


COMMANDS: list[Command[Any]] = [
    Command("me set", later("Your time zone and quiet hours"), Me, me, complete, anywhere=True),
    Command("me forget", later("Erase everything that I keep about you"), Forget, forget, anywhere=True),
]
