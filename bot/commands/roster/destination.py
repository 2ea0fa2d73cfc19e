"""The roster that a command works on: a seat's in this channel's game or, in a direct message, the player's draft."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

from bot.commands import dial
from bot.commands.framework import Call, done, receipt
from bot.messages import Button, Message
from bot.services.games import playing
from bot.services.players import drafts, saved_rosters
from bot.services.transaction import Transaction
from engine.common.actions import Action, Dismiss, Enlist
from engine.common.answers import Suggestion
from engine.common.language import listing, tr
from engine.common.names import match
from engine.common.stored import Seat
from engine.game.ruleset import AnyRuleset
from engine.parts.rosters import Roster


@dataclass(frozen=True)
class Destination:
    ruleset: AnyRuleset
    state: Any
    seat: Seat | None
    """None for someone who is not in the game."""
    started: bool = False

    @property
    def units(self) -> list[str]:
        return [] if self.seat is None else self.ruleset.rosters.units(self.state, self.seat)

    def own_unit(self, typed: str) -> str:
        return match(typed, self.units, tr("unit of yours"), self.ruleset.lookups.other_names, self.ruleset.views.shown)

    def offered(self, names: Iterable[str]) -> list[Suggestion]:
        return [Suggestion(name, wording=self.ruleset.views.shown(name)) for name in names]

    def listed(self, names: Iterable[str]) -> str:
        return listing(map(self.ruleset.views.shown, names))


Maker = Callable[[Destination, Seat], Roster]


def drafting(call: Call) -> bool:
    return call.guild_id is None


async def look(call: Call) -> Destination:
    if drafting(call):
        async with call.app.database.read() as sql:
            draft = await drafts.load(sql, call.user.id)
        return Destination(draft.ruleset, draft.state, draft.seat)
    loaded = await call.load_game()
    return Destination(loaded.ruleset, loaded.game.state, loaded.seat_of(call.user.id), loaded.game.status != "lobby")


async def seated(call: Call) -> tuple[Destination, Seat]:
    """Refuses someone who is not in the game."""
    here = await look(call)
    return here, call.seat(await call.load_game()) if here.seat is None else here.seat


async def bring(call: Call, make: Maker, *save_as: str, may_join: bool = True) -> Message:
    """Enlist what `make` gives, and say what came of it. Bringing units is reason enough to be given a free seat."""
    unsaved: list[str] = []
    offer = None
    if drafting(call):
        async with call.transaction() as tx:
            draft = await drafts.load(tx.sql, call.user.id)
            here, seat = Destination(draft.ruleset, draft.state, draft.seat), draft.seat
            had, roster = here.units, make(here, seat)
            draft.enlist(roster)
            await drafts.save(tx.sql, call.user.id, draft)
            await _save(tx, call, here, seat, save_as, unsaved)
    else:
        async with call.changing_game() as change:
            loaded = change.loaded
            actions: list[Action] = []
            if may_join and loaded.seat_of(call.user.id) is None and loaded.game.status == "lobby":
                actions.append(change.seat(call.user))
            seat, started = call.seat(loaded), loaded.game.status != "lobby"
            here = Destination(loaded.ruleset, loaded.game.state, seat, started)
            had, roster = here.units, make(here, seat)
            actions += [Dismiss(seat=seat, unit=name) for name in roster.dismissed]
            await playing.play(
                call.app, change, *actions, Enlist(seat=seat, units=roster.units, replace=roster.replace)
            )
            here = Destination(loaded.ruleset, loaded.game.state, seat, started)
            change.alongside.append(lambda tx: _save(tx, call, here, seat, save_as, unsaved))
            offer = await dial.offer(call, change)
    outcome = _outcome(call, here, seat, replace(roster, notes=[*roster.notes, *unsaved]), had)
    return offer.model_copy(update={"text": f"{outcome.text}\n{offer.text}"}) if offer else outcome


async def _save(
    tx: Transaction, call: Call, here: Destination, seat: Seat, names: tuple[str, ...], notes: list[str]
) -> None:
    """Only `latest` is ever replaced unasked. A note is added for each name that could not be used."""
    for name in filter(None, names):
        saving = tx.sql, call.user.id, here.ruleset.name, name, here.ruleset.rosters.written(here.state, seat)
        if name != saved_rosters.LATEST and not await saved_rosters.is_free_for(*saving):
            notes.append(
                tr("Your saved roster {name} is unchanged. To keep this one too, use /roster save.", name=name)
            )
        elif not await saved_rosters.save(*saving):
            notes.append(
                tr(
                    "This is not saved as {name}, since you have {most} saved rosters already.",
                    name=name,
                    most=saved_rosters.MOST,
                )
            )


def _outcome(call: Call, here: Destination, seat: Seat, roster: Roster, had: list[str]) -> Message:
    notes = [*here.ruleset.rosters.cautions(here.state, seat), *roster.notes]
    if roster.replace and (gone := [name for name in had if name not in {*here.units, *roster.dismissed}]):
        notes.insert(0, tr("This takes the place of {gone}.", gone=here.listed(gone)))
    if len(notes) > 1:
        notes = [f"• {note}" for note in notes]
    if drafting(call):
        standing = tr(
            "Your draft: {units}. /roster show has the details, and /roster save keeps it.",
            units=here.listed(here.units),
        )
    else:
        standing = tr("Your roster: {units}. /roster show has the details.", units=here.listed(here.units))
    text = "\n".join(filter(None, [roster.summary, standing, *notes]))
    if call.loaded and seat == here.ruleset.referee:  # The lobby does not show her what she has brought.
        return done(text, Button(label=tr("Screen"), press=call.loaded.press("ref")))
    return done(text) if notes or roster.summary or drafting(call) else receipt(text)
