"""Making and mending a roster without a file: /roster starter, add, edit, carry and remove."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from bot.commands.framework import SUGGESTED, Call, Command, Options, Word, Words, continuing, done
from bot.commands.roster import destination
from bot.commands.roster.destination import Destination
from bot.commands.roster.importing import UnitKind
from bot.messages import Message
from bot.services.games import campaigns, playing
from bot.services.players import drafts, saved_rosters
from engine.common.actions import Dismiss
from engine.common.answers import Suggestion
from engine.common.language import later, listing, tr
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.parts.rosters import Addition, Edit, Roster


class Starter(Options):
    name: Annotated[Word | None, SUGGESTED] = Field(None, description=later("Which one; leave out for your side's"))


async def starter(call: Call, options: Starter) -> Message:
    return await destination.bring(
        call, lambda here, seat: here.ruleset.rosters.starter(here.state, seat, options.name)
    )


async def complete_starter(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    here = await destination.look(call)
    return here.offered(here.ruleset.rosters.starter_names())


class Add(Options):
    name: Annotated[Word | None, SUGGESTED] = Field(
        None, description=later("A new unit's name, or one of yours to add to")
    )
    template: Annotated[Word | None, SUGGESTED] = Field(None, description=later("A ready-made unit to start from"))
    parts: Annotated[Words | None, SUGGESTED] = Field(
        None, description=later("Parts, skills, weapons or rules, with commas")
    )
    at: Annotated[Word | None, SUGGESTED] = Field(None, description=later("Where it starts"))
    number: int | None = Field(None, description=later("How many members, models or copies"))
    stats: Words | None = Field(None, description=later("VoidSiege: such as move 6, resolve 3, hp 1, lock 3"))


async def add(call: Call, options: Add) -> Message:
    addition = Addition(**options.model_dump())
    return await destination.bring(
        call, lambda here, seat: here.ruleset.rosters.add(here.state, seat, addition), saved_rosters.LATEST
    )


async def complete_addition(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    here = await destination.look(call)
    offered = here.ruleset.rosters.suggest_addition(here.state, here.seat, option)
    return continuing(str(typed.get(option) or ""), offered) if option == "parts" else offered


class Changes(Options):
    unit: Annotated[Word | None, SUGGESTED] = Field(
        None, description=later("One of your units; leave out if you have one")
    )
    kind: UnitKind | None = Field(None, description=later("Nechronica: what it really is"))
    add: Annotated[Words | None, SUGGESTED] = Field(
        None, description=later("Parts, skills, weapons or rules, with commas")
    )
    remove: Annotated[Words | None, SUGGESTED] = Field(
        None, description=later("Parts, weapons, rules or fetters to take off")
    )
    part: Annotated[Word | None, SUGGESTED] = Field(None, description=later("The part to rename or move"))
    rename: Word | None = Field(None, description=later("The part's new name or, with no part, the unit's"))
    move: Annotated[Word | None, SUGGESTED] = Field(None, description=later("Nechronica: the part's new location"))
    treasure: Annotated[Word | None, SUGGESTED] = Field(
        None, description=later("Nechronica: a part that is her Treasure")
    )
    at: Annotated[Word | None, SUGGESTED] = Field(None, description=later("Where it starts"))


async def edit(call: Call, options: Changes) -> Message:
    def edited(here: Destination, seat: Seat) -> Roster:
        if here.started:
            raise Refusal(tr("Rosters are locked: the game has started. /ref corrects a unit in play."))
        unit = _unit_to_edit(here, options.unit)
        if not options.model_dump(exclude={"unit", "part"}, exclude_none=True):
            raise Refusal(tr("Say what to change: `kind`, `add`, `remove`, `rename`, `move`, `treasure` or `at`."))
        if options.part and not (options.rename or options.move):
            raise Refusal(tr("`part` goes with `rename` or `move`."))
        return here.ruleset.rosters.edit(here.state, seat, Edit(unit, **options.model_dump(exclude={"unit"})))

    return await destination.bring(call, edited, saved_rosters.LATEST, may_join=False)


def _unit_to_edit(here: Destination, typed: str | None) -> str:
    if not here.units:
        raise Refusal(tr("You have no units yet. Try /roster starter or /roster import."))
    if typed is None and len(here.units) > 1:
        raise Refusal(tr("Say which `unit`: {units}.", units=listing(map(here.ruleset.views.shown, here.units), "or")))
    return here.own_unit(typed) if typed else here.units[0]


async def complete_edit(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    if option == "unit":
        return await complete_own_unit(call, option, typed)
    here = await destination.look(call)
    offered = here.ruleset.rosters.suggest_edit(here.state, _unit_to_edit(here, typed.get("unit") or None), option)
    return continuing(str(typed.get(option) or ""), offered) if option in ("add", "remove") else offered


async def carry(call: Call, options: Options) -> Message:
    roster = await campaigns.party_of(call.app.database, call.user.id, await call.load_game())
    return await destination.bring(call, lambda here, seat: roster)


class Remove(Options):
    unit: Annotated[Word, SUGGESTED] = Field(description=later("One of your units"))


async def remove(call: Call, options: Remove) -> Message:
    if destination.drafting(call):
        async with call.transaction() as tx:
            draft = await drafts.load(tx.sql, call.user.id)
            unit = Destination(draft.ruleset, draft.state, draft.seat).own_unit(options.unit)
            draft.ruleset.rosters.dismiss(draft.state, unit)
            await drafts.save(tx.sql, call.user.id, draft)
    else:
        async with call.changing_game() as change:
            await playing.play(call.app, change, Dismiss(seat=call.seat(change.loaded), unit=options.unit))
    return done(tr("Removed."))


async def complete_own_unit(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    here = await destination.look(call)
    return here.offered(here.units)


COMMANDS: list[Command[Any]] = [
    Command("roster starter", later("Take ready-made units"), Starter, starter, complete_starter, anywhere=True),
    Command("roster add", later("Build a unit, or add a ready-made one"), Add, add, complete_addition, anywhere=True),
    Command("roster edit", later("Change one of your units"), Changes, edit, complete_edit, anywhere=True),
    Command("roster carry", later("Bring your Dolls as your last campaign here left them"), Options, carry),
    Command("roster remove", later("Take a unit off your roster"), Remove, remove, complete_own_unit, anywhere=True),
]
