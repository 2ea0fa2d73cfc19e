"""/roster: bringing units to a game."""

from collections.abc import Callable, Mapping
from pathlib import PurePath
from typing import Annotated, Any

from pydantic import Field, InstanceOf

from bot.commands.framework import SUGGESTED, Call, Command, Options, Word, Words, continuing, done, receipt
from bot.messages import Message
from bot.services.games import loaded_game, playing
from bot.services.games.loaded_game import LoadedGame
from bot.services.players import saved_rosters
from engine.common.actions import Action, Dismiss, Enlist
from engine.common.answers import Suggestion
from engine.common.markup import listing
from engine.common.names import MAX_NAME, match
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.parts.rosters import Addition, Roster
from engine.uploads.user_files import Upload


class Import(Options):
    file: InstanceOf[Upload] = Field(description="A roster file")


async def import_(call: Call, options: Import) -> Message:
    roster = (await call.load_game()).ruleset.rosters.read(options.file)
    return await _enlist(
        call, lambda loaded, seat: roster, saved_rosters.LATEST, PurePath(options.file.name).stem[:MAX_NAME]
    )


class Starter(Options):
    name: Annotated[Word | None, SUGGESTED] = Field(None, description="Which one; leave out for your side's")


async def starter(call: Call, options: Starter) -> Message:
    return await _enlist(
        call, lambda loaded, seat: loaded.ruleset.rosters.starter(loaded.game.state, seat, options.name)
    )


class Add(Options):
    name: Annotated[Word | None, SUGGESTED] = Field(None, description="A new unit's name, or one of yours to add to")
    template: Annotated[Word | None, SUGGESTED] = Field(None, description="A ready-made unit to start from")
    parts: Annotated[Words | None, SUGGESTED] = Field(None, description="Parts, skills, weapons or rules, with commas")
    at: Annotated[Word | None, SUGGESTED] = Field(None, description="Where it starts")
    number: int | None = Field(None, description="How many members, models or copies")
    stats: Words | None = Field(None, description="VoidSiege: such as move 6, resolve 3, hp 1, lock 3")


async def add(call: Call, options: Add) -> Message:
    addition = Addition(**options.model_dump())
    return await _enlist(
        call, lambda loaded, seat: loaded.ruleset.rosters.add(loaded.game.state, seat, addition), saved_rosters.LATEST
    )


async def carry(call: Call, options: Options) -> Message:
    ruleset = (await call.load_game()).ruleset
    async with call.app.database.read() as sql:
        last = await loaded_game.last_played(sql, call.place.guild_id, call.user.id, ruleset)
    if last is None:
        raise Refusal(f"You have no finished game of {ruleset.title} in this server to carry anything from.")
    roster = ruleset.rosters.carry(last.game.state, call.seat(last))
    return await _enlist(call, lambda loaded, seat: roster)


class Saved(Options):
    name: Annotated[Word, SUGGESTED] = Field(saved_rosters.LATEST, description="The roster's name")


async def save(call: Call, options: Saved) -> Message:
    async with call.changing_game() as (tx, loaded):
        if not (units := loaded.ruleset.rosters.written(loaded.game.state, call.seat(loaded))):
            raise Refusal("You have no units here to save.")
        if not await saved_rosters.save(tx.sql, call.user.id, loaded.ruleset.name, options.name, units):
            raise Refusal(f"You can keep {saved_rosters.MOST} rosters for each game. /roster delete makes room.")
    return done(f"Saved as {options.name}. /roster load brings it to any game.")


async def load(call: Call, options: Saved) -> Message:
    ruleset = (await call.load_game()).ruleset
    async with call.app.database.read() as sql:
        units = await saved_rosters.load(sql, call.user.id, ruleset.name, options.name)
    return await _enlist(call, lambda loaded, seat: Roster(units), saved_rosters.LATEST)


async def delete(call: Call, options: Saved) -> Message:
    async with call.changing_game() as (tx, loaded):
        await saved_rosters.discard(tx.sql, call.user.id, loaded.ruleset.name, options.name)
    return done("Deleted.")


async def complete_saved(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    ruleset = (await call.load_game()).ruleset
    async with call.app.database.read() as sql:
        return [Suggestion(name) for name in await saved_rosters.names(sql, call.user.id, ruleset.name)]


async def _enlist(call: Call, make: Callable[[LoadedGame, Seat], Roster], *save_as: str) -> Message:
    """Bringing units is reason enough to be given a free seat."""
    async with call.changing_game() as (tx, loaded):
        joining: list[Action] = []
        if loaded.seat_of(call.user.id) is None and loaded.game.status == "lobby":
            joining.append(await playing.seat(tx, loaded, call.user))
        seat = call.seat(loaded)
        roster = make(loaded, seat)
        await playing.play(tx, loaded, *joining, Enlist(seat=seat, units=roster.units, replace=roster.replace))
        for name in filter(None, save_as):
            await saved_rosters.save(
                tx.sql, call.user.id, loaded.ruleset.name, name, loaded.ruleset.rosters.written(loaded.game.state, seat)
            )
    units = listing(loaded.ruleset.rosters.units(loaded.game.state, seat))
    text = "\n".join([f"Your roster: {units}. /roster show has the details.", *roster.notes])
    return done(text) if roster.notes else receipt(text)


class Show(Options):
    unit: Annotated[Word | None, SUGGESTED] = Field(None, description="Anyone's unit; leave out for all of yours")


async def show(call: Call, options: Show) -> Message:
    loaded = await call.load_game()
    ruleset, state = loaded.ruleset, loaded.game.state
    if options.unit:
        names = [match(options.unit, visible_units(call, loaded), "unit", ruleset.lookups.other_names)]
    else:
        names = ruleset.rosters.units(state, call.seat(loaded))
    sheets = [ruleset.views.sheet(state, name, loaded.seat_of(call.user.id)) for name in names]
    return Message(text="\n\n".join(sheets) or "You have no units yet. Try /roster starter or /roster import.")


class Remove(Options):
    unit: Annotated[Word, SUGGESTED] = Field(description="One of your units")


async def remove(call: Call, options: Remove) -> Message:
    async with call.changing_game() as (tx, loaded):
        await playing.play(tx, loaded, Dismiss(seat=call.seat(loaded), unit=options.unit))
    return done("Removed.")


def visible_units(call: Call, loaded: LoadedGame) -> list[str]:
    game, viewer = loaded.game, loaded.seat_of(call.user.id)
    return [unit for seat in game.seats for unit in loaded.ruleset.rosters.visible_units(game.state, seat, viewer)]


async def complete_starter(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    return [Suggestion(name) for name in (await call.load_game()).ruleset.rosters.starter_names()]


async def complete_addition(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    loaded = await call.load_game()
    offered = loaded.ruleset.rosters.suggest_addition(loaded.game.state, loaded.seat_of(call.user.id), option)
    return continuing(str(typed.get(option) or ""), offered) if option == "parts" else offered


async def complete_any_unit(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    return [Suggestion(name) for name in visible_units(call, await call.load_game())]


async def complete_own_unit(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    loaded = await call.load_game()
    return [Suggestion(name) for name in loaded.ruleset.rosters.units(loaded.game.state, call.seat(loaded))]


COMMANDS: list[Command[Any]] = [
    Command("roster import", "Bring units from a file", Import, import_),
    Command("roster starter", "Take ready-made units", Starter, starter, complete_starter),
    Command("roster add", "Build a unit, or add a ready-made one", Add, add, complete_addition),
    Command("roster carry", "Bring your survivors from your last game here", Options, carry),
    Command("roster save", "Keep your roster under a name", Saved, save, complete_saved),
    Command("roster load", "Bring a saved roster", Saved, load, complete_saved),
    Command("roster delete", "Delete a saved roster", Saved, delete, complete_saved),
    Command("roster show", "See units in full", Show, show, complete_any_unit),
    Command("roster remove", "Take a unit off your roster", Remove, remove, complete_own_unit),
]
