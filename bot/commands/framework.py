"""What a command is: an options model and a handler that knows no front end."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Mapping
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, Generic, TypeVar, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, ConfigDict, StringConstraints, field_validator
from pydantic.fields import FieldInfo

from bot.locks import Locks
from bot.messages import Control, Form, Message, User
from bot.services.app import App
from bot.services.games import committing, loading, playing
from bot.services.games.change import Change
from bot.services.games.loaded_game import LoadedGame
from bot.services.transaction import Place, Transaction
from bot.services.workers import thinking
from bot.store import queries
from bot.store.database import Conflict, Connection
from engine.common.answers import Suggestion
from engine.common.language import tr
from engine.common.markup import tidy
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.common.typed_text import COMMAS
from engine.game import applying
from engine.timing.agenda import PromptStep

T = TypeVar("T")
MAX_WORDS = 500
_LARGEST_NUMBER = 10**9
_tidied = BeforeValidator(lambda value: tidy(value) if isinstance(value, str) else value)
Word = Annotated[str, StringConstraints(min_length=1, max_length=100), _tidied]
Words = Annotated[str, StringConstraints(min_length=1, max_length=MAX_WORDS), _tidied]
Passage = Annotated[str, StringConstraints(min_length=1, max_length=1500), _tidied]
Listing = Annotated[str, StringConstraints(min_length=1, max_length=3500), _tidied]
BUTTON_ONLY = "button only"  # not shown
"""Annotates an option that is not part of the slash command."""
SUGGESTED = "suggested"
"""Annotates an option that autocompletes."""


@dataclass(frozen=True)
class OneOf:
    """Annotates an option with a fixed list of values."""

    values: Collection[str] = field(hash=False)


@cache
def notes(option: FieldInfo) -> tuple[object, ...]:
    """All that annotates an option, inside `| None` too."""
    inner = [arg for arg in get_args(option.annotation) if get_origin(arg) is Annotated]
    return *option.metadata, *(note for arg in inner for note in arg.__metadata__)


def fixed_values(option: FieldInfo) -> tuple[str, ...]:
    return next((tuple(note.values) for note in notes(option) if isinstance(note, OneOf)), ())


class Options(BaseModel):
    model_config = ConfigDict(extra="forbid")

    @field_validator("*")
    @classmethod
    def _bound_numbers(cls, value: object) -> object:
        if isinstance(value, int) and abs(value) > _LARGEST_NUMBER:
            raise ValueError(tr("that number is far too large"))
        return value


_in_order: Locks[tuple[int, int]] = Locks()
"""A lock for each channel and user, so that her changes there are made in the order in which she sent them."""


async def _sees_nothing_else(channel_id: int) -> bool:
    return False


@dataclass
class Call:
    """Who is asking, and where."""

    app: App
    user: User
    guild_id: int | None
    channel_id: int
    interaction_id: int | None = None
    moderator: bool = False
    locale: str = ""
    """The language of the caller's own client, such as `ja` or `en-US`."""
    may_see: Callable[[int], Awaitable[bool]] = _sees_nothing_else
    """Says whether the caller can see another channel or thread of this server."""
    lacking: tuple[str, ...] = ()
    """Permissions that the bot needs here and does not have."""
    has_threads: bool = True
    lacking_for_threads: tuple[str, ...] = ()
    show_progress: Callable[[str], Awaitable[None]] | None = None
    """Shows how far a slow command has come, where its answer will appear. A front end that cannot edit has none."""
    pressed: bool = False
    """The command came from one of a game's buttons or menus."""
    game_id: int | None = None
    prompt: int | None = None
    """The prompt that the caller saw: the one on her button, or else the one that was open as her command came."""
    loaded: LoadedGame | None = None
    """The game last loaded, which gives a refusal its names and rules."""
    suggest_by: float | None = None
    """In autocomplete, the moment at which whatever has been found must do."""

    @property
    def place(self) -> Place:
        if self.guild_id is None:
            raise Refusal(tr("Games are played in a server's channel or thread, not in direct messages."))
        return Place(self.guild_id, self.channel_id)

    @asynccontextmanager
    async def changing_game(self, at_any_prompt: bool = False) -> AsyncIterator[Change]:
        """Lock and load this channel's game, let the handler work its change out, and commit that as the block ends.

        It is refused if the game has moved on from the prompt that the caller saw. `at_any_prompt` is for a change
        that means the same whatever is open, such as conceding.
        """
        must_wait = _in_order.wanted((self.channel_id, self.user.id)) or playing.locks.wanted(self.channel_id)
        # A typed command is for the prompt that is open as it arrives, so that is read before any waiting.
        arrival = asyncio.create_task(self.load_game_if_any()) if must_wait and self.prompt is None else None
        async with _in_order.of((self.channel_id, self.user.id)), playing.locks.of(self.channel_id):
            if arrival:
                await arrival
            try:
                change = Change(await self.load_game())
                if not at_any_prompt:
                    self._check_prompt(change.loaded)
                yield change
                async with self._once() as tx:
                    await committing.commit(tx, change)
            except committing.Overtaken:
                self._check_prompt(await self.load_game())
                raise
            except Refusal:
                await self._check_not_repeated()
                raise

    async def open_game(self, change: Change) -> None:
        """Commit a game that `Change.opening` began. Nobody else can know of it, so it needs no lock."""
        self.loaded = change.loaded
        async with self.transaction() as tx:
            await committing.commit(tx, change)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Open the transaction of a command that changes something other than this channel's game."""
        async with _in_order.of((self.channel_id, self.user.id)), self._once() as tx:
            yield tx

    @asynccontextmanager
    async def _once(self) -> AsyncIterator[Transaction]:
        """Open a transaction that records the interaction, since Discord may deliver one twice."""
        try:
            async with self.app.transaction(self.guild_id) as tx:
                if self.interaction_id:
                    await queries.installation.note_handled(tx.sql, self.interaction_id, int(tx.now))
                yield tx
        except (Conflict, Refusal):
            await self._check_not_repeated()
            raise

    async def _check_not_repeated(self) -> None:
        """A move that is delivered twice is usually illegal the second time, but that is not the reason to give."""
        async with self.app.database.read() as sql:
            if self.interaction_id and await queries.installation.was_handled(sql, self.interaction_id):
                raise Refusal(tr("That has already been done."))

    def _check_prompt(self, loaded: LoadedGame) -> None:
        if self.prompt is not None and not applying.still_open(loaded.game, self.prompt):
            with thinking.briefly():
                raise applying.moved_on(loaded.game, loaded.seat_of(self.user.id))

    async def load_game(self) -> LoadedGame:
        """This channel's game, to read."""
        async with self.app.database.read() as sql:
            return await self._load(sql)

    async def load_game_if_any(self) -> LoadedGame | None:
        """This channel's game, if it has one."""
        try:
            return await self.load_game()
        except Refusal:
            return None

    def seat(self, loaded: LoadedGame, of: User | None = None) -> Seat:
        seat = loaded.seat_of((of or self.user).id)
        if seat is None and of:
            raise Refusal(tr("{player} is not in this game.", player=of.mention))
        if seat is None and loaded.game.status == "lobby":
            raise Refusal(tr("You are not playing in this game. Press Join or use /game join."))
        if seat is None:
            raise Refusal(tr("You are not playing in this game. You can watch with /board."))
        return seat

    def acting(self, loaded: LoadedGame) -> Seat:
        """The seat that the caller answers for: her own or, with one phone between them, whoever is awaited."""
        seat, waiting = self.seat(loaded), loaded.game.waiting
        return waiting[0] if waiting and seat not in waiting and loaded.ruleset.one_phone(loaded.game.state) else seat

    def asked(self, loaded: LoadedGame, seat: Seat) -> PromptStep[Any]:
        """The step that awaits this seat, or a refusal."""
        with thinking.briefly():
            return applying.asked(loaded.game, seat, self.prompt)

    async def suggestions(self, loaded: LoadedGame, job: Callable[..., list[T]], *arguments: Any) -> list[T]:
        if self.suggest_by is None:
            return await thinking.think(loaded.large, job, *arguments)
        return await thinking.hurry(self.suggest_by, loaded.large, job, *arguments)

    async def _load(self, sql: Connection) -> LoadedGame:
        channel_id = self.place.channel_id
        if self.game_id is None:
            loaded = await loading.in_channel(sql, channel_id)
        else:
            loaded = await loading.by_id(sql, self.game_id)
        if loaded is None or loaded.place.channel_id != channel_id:
            if await queries.tournaments.open_in(sql, channel_id):
                raise Refusal(
                    tr("This tournament's games are in threads of their own. /tournament status links to them.")
                )
            raise Refusal(tr("There is no game in this channel. /game new opens one."))
        self.loaded = loaded
        self.game_id = loaded.id
        self.prompt = loaded.game.prompts if self.prompt is None else self.prompt
        return loaded


OptionsT = TypeVar("OptionsT", bound=Options)
Response = Message | Form
Completer = Callable[[Call, str, Mapping[str, Any]], Awaitable[list[Suggestion]]]
"""Takes the option being typed and everything typed so far."""


@dataclass(frozen=True)
class Command(Generic[OptionsT]):
    name: str
    description: str
    options: type[OptionsT]
    handler: Callable[[Call, OptionsT], Awaitable[Response]]
    complete: Completer | None = None
    slash: bool = True
    """False for a command that only buttons use."""
    anywhere: bool = False
    """Works in direct messages, and where only the user has installed the app."""

    @property
    def typed_options(self) -> dict[str, FieldInfo]:
        """Those that a player can type are all but the options that only a button gives."""
        return {key: each for key, each in self.options.model_fields.items() if BUTTON_ONLY not in each.metadata}


class RefusalWithWayOut(Refusal):
    """A refusal that comes with a button for what the player probably wants instead."""

    def __init__(self, refusal: Refusal, way_out: Control) -> None:
        super().__init__(refusal.reason, refusal.rule)
        self.instead = refusal.instead
        self.way_out = way_out


def done(text: str, *controls: Control) -> Message:
    return Message(text=text, controls=[*controls], replace=True)


def receipt(text: str) -> Message:
    return Message(text=text, replace=True, receipt=True)


@dataclass(frozen=True)
class ListEntry(Suggestion):
    """A list with one more entry. Its note is searched but never shown, since the player types on after it."""

    earlier: str = ""
    """The start of the value, which the player has already typed."""


def continuing(typed: str, offered: list[Suggestion]) -> list[Suggestion]:
    """In a list with commas, each suggestion carries on from the entries already typed."""
    last_entry = re.split(f"[{COMMAS}]", typed)[-1].lstrip()
    earlier = typed.removesuffix(last_entry)
    return [ListEntry(earlier + each.value, each.note, earlier=earlier) for each in offered]
