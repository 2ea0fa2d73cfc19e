"""Rosters outside a game: /roster draft, save, load, delete and export."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from bot.commands.framework import SUGGESTED, Call, Command, Options, Word, done
from bot.commands.lobby import RulesetName
from bot.commands.roster import destination
from bot.messages import File, Message
from bot.services.players import drafts, saved_rosters
from bot.services.players.drafts import Draft
from bot.store.database import Connection
from engine.common.answers import Suggestion
from engine.common.language import later, listing, sentences, tr
from engine.common.names import match, namesake, unused
from engine.common.refusal import Refusal
from engine.parts.rosters import Roster
from engine.uploads import roster_file
from rules import RULESETS


class NewDraft(Options):
    ruleset: RulesetName = Field(description=later("Which game"))
    encounter: bool = Field(False, description=later("Nechronica: the Necromancer's pawns, rather than Dolls"))


async def draft(call: Call, options: NewDraft) -> Message:
    if not destination.drafting(call):
        raise Refusal(
            tr("A draft is built in a direct message with me. In a server, /roster works on the channel's game.")
        )
    ruleset = RULESETS[match(options.ruleset, RULESETS, tr("game"))]
    if options.encounter and ruleset.referee is None:
        raise Refusal(tr("{ruleset} has no encounters. Leave `encounter` out.", ruleset=ruleset.title))
    async with call.transaction() as tx:
        kept = await _keep_last_draft(tx.sql, call.user.id)
        await drafts.save(tx.sql, call.user.id, Draft.of(ruleset, options.encounter))
    if options.encounter:
        empty = tr("You have an empty {ruleset} encounter.", ruleset=ruleset.title)
    else:
        empty = tr("You have an empty {ruleset} roster.", ruleset=ruleset.title)
    fill = tr("Fill it with /roster import, add, starter or load. /roster save then keeps it for any game.")
    last = [tr("Your last draft is saved as {kept}.", kept=kept)] if kept else []
    return done("\n".join([sentences(empty, fill), *last]))


async def _keep_last_draft(sql: Connection, user_id: int) -> str | None:
    """Save a draft that a new one would cost its player, and return its name."""
    try:
        last = await drafts.load(sql, user_id)
    except Refusal:
        return None
    shelf, units = (sql, user_id, last.ruleset.name), last.ruleset.rosters.written(last.state, last.seat)
    names = [name for name in await saved_rosters.names(*shelf) if name != saved_rosters.LATEST]
    if not units or any([await saved_rosters.is_free_for(*shelf, name, units) for name in names]):
        return None
    name = unused(tr("Draft"), names)
    if not await saved_rosters.save(*shelf, name, units):
        raise Refusal(tr("Your draft is not saved, and you have no room for it. /roster delete makes room."))
    return name


class Saved(Options):
    name: Annotated[Word, SUGGESTED] = Field(saved_rosters.LATEST, description=later("The roster's name"))


async def save(call: Call, options: Saved) -> Message:
    here, seat = await destination.seated(call)
    if not (units := here.ruleset.rosters.written(here.state, seat)):
        raise Refusal(tr("You have no units here to save."))
    async with call.transaction() as tx:
        name, shelf = options.name, (tx.sql, call.user.id, here.ruleset.name)
        if namesake(name, [saved_rosters.LATEST]):
            await saved_rosters.save(*shelf, name, units)
            # The next change replaces `latest`, so what is saved on purpose needs a name of its own.
            name = unused(tr("Roster"), await saved_rosters.names(*shelf))
        if not await saved_rosters.save(*shelf, name, units):
            raise Refusal(
                tr("You can keep {most} rosters for each game. /roster delete makes room.", most=saved_rosters.MOST)
            )
    return done(tr("Saved as {name}. /roster load brings it to any game.", name=name))


async def load(call: Call, options: Saved) -> Message:
    ruleset = (await destination.look(call)).ruleset
    async with call.app.database.read() as sql:
        units = await saved_rosters.load(sql, call.user.id, ruleset.name, options.name)
    # A game under way keeps the units that it has, and may take more.
    return await destination.bring(call, lambda here, seat: Roster(units, not here.started), saved_rosters.LATEST)


async def delete(call: Call, options: Saved) -> Message:
    ruleset = (await destination.look(call)).ruleset
    async with call.transaction() as tx:
        await saved_rosters.discard(tx.sql, call.user.id, ruleset.name, options.name)
    return done(tr("Deleted."))


class Export(Options):
    name: Annotated[Word | None, SUGGESTED] = Field(
        None, description=later("A saved roster; leave out for your units here")
    )


async def export(call: Call, options: Export) -> Message:
    if options.name:
        ruleset = (await destination.look(call)).ruleset
        async with call.app.database.read() as sql:
            saved = await saved_rosters.load(sql, call.user.id, ruleset.name, options.name)
        mustered = Draft.of(ruleset, encounter=ruleset.referee is not None, units=saved)
        units = ruleset.rosters.export(mustered.state, mustered.seat)
    else:
        here, seat = await destination.seated(call)
        ruleset, units = here.ruleset, here.ruleset.rosters.export(here.state, seat)
    if not units:
        raise Refusal(tr("You have no units here to export."))
    return Message(
        text=tr(
            "Your file holds {units}. /roster import takes it back.",
            units=listing(ruleset.views.shown(unit["name"]) for unit in units),
        ),
        files=[File(name="roster.toml", content=roster_file.write(units))],
    )


async def complete_saved(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    ruleset = (await destination.look(call)).ruleset
    async with call.app.database.read() as sql:
        return [Suggestion(name) for name in await saved_rosters.names(sql, call.user.id, ruleset.name)]


COMMANDS: list[Command[Any]] = [
    Command(
        "roster draft", later("In a direct message, start a roster or an encounter"), NewDraft, draft, anywhere=True
    ),
    Command("roster save", later("Keep your roster under a name"), Saved, save, complete_saved, anywhere=True),
    Command("roster load", later("Bring a saved roster"), Saved, load, complete_saved, anywhere=True),
    Command("roster delete", later("Delete a saved roster"), Saved, delete, complete_saved, anywhere=True),
    Command("roster export", later("Get your roster as a file"), Export, export, complete_saved, anywhere=True),
]
