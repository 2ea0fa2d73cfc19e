"""/game: opening, joining and ending."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, InstanceOf, field_validator

from bot.commands import dial, uploads
from bot.commands.consent import request
from bot.commands.framework import (
    BUTTON_ONLY,
    SUGGESTED,
    Call,
    Command,
    OneOf,
    Options,
    RefusalWithWayOut,
    Word,
    done,
    receipt,
)
from bot.commands.settings import choices, suggest_setting
from bot.messages import Button, Message, Press, User
from bot.services.games import challenges, committing, lobby_message, open_thread, playing, practice
from bot.services.games.change import Change
from bot.services.games.loaded_game import LoadedGame
from bot.services.workers import pool
from engine.common.actions import Amend, Concede, Configure, Leave, Start
from engine.common.answers import Suggestion
from engine.common.language import commas, keywords, labelled, later, listing, noted, sentences, tr
from engine.common.markup import HOUSE, bold
from engine.common.names import match
from engine.common.refusal import Refusal
from engine.explain.narration import footnote
from engine.game import lobby
from engine.game.clock_settings import PACES
from engine.uploads.user_files import Upload
from rules import RULESETS

OPPONENTS = keywords("person", "bot", "same-phone")
_NOT_SETTINGS = {"ruleset", "opponent", "against", "thread", "prefer_thread"}
RulesetName = Annotated[Word, OneOf(RULESETS)]


class New(Options):
    ruleset: RulesetName = Field(description=later("Which game"))
    mode: Annotated[Word | None, SUGGESTED] = Field(
        None, description=later("VoidSiege: full, or table to measure and roll yourselves")
    )
    edition: Annotated[Word | None, SUGGESTED] = Field(
        None, description=later("VoidSiege: current, or the older rulebook")
    )
    scenario: Annotated[Word | None, SUGGESTED] = Field(None, description=later("VoidSiege: 1 to 8, or its name"))
    pace: Annotated[Word | None, OneOf(tuple(PACES))] = Field(
        None, description=later("A preset for the clocks (default daily)")
    )
    window: Word | None = Field(None, description=later("Time to answer, from 15s to 14d (default 24h)"))
    activation: Word | None = Field(None, description=later("Time for one's own activation (default off)"))
    points: int | None = Field(None, description=later("VoidSiege: command points a turn (default 6)"))
    opponent: Annotated[Word, OneOf(OPPONENTS)] = Field(
        "person", description=later("A person, the bot, or one phone for both")
    )
    against: User | None = Field(None, description=later("Challenge this member, and keep the seat for them"))
    thread: bool = Field(False, description=later("Play in a thread of its own"))
    prefer_thread: Annotated[bool, BUTTON_ONLY] = False
    """Use a thread if one can be made here, and this channel if not."""

    @field_validator("against", mode="before")
    @classmethod
    def _read_from_a_button(cls, value: object) -> object:
        if isinstance(value, str) and (found := re.fullmatch(r"([0-9]{1,19}):(.*)", value)):
            return {"id": found[1], "name": found[2]}
        return value


async def new(call: Call, options: New) -> Message:
    place, ruleset = call.place, RULESETS[match(options.ruleset, RULESETS, tr("game"))]
    if call.lacking:
        raise Refusal(
            tr("I cannot run a game here without these permissions: {lacking}.", lacking=listing(map(tr, call.lacking)))
        )
    settings = options.model_dump(exclude=_NOT_SETTINGS, exclude_none=True)
    opponent = match(options.opponent, OPPONENTS, tr("opponent"))
    if opponent == "bot":
        settings = {**ruleset.opponent.first_game, **settings}
    _check_challenge(call, options.against, opponent)
    obstacle = _thread_obstacle(call)
    if options.thread and obstacle:
        raise Refusal(obstacle)
    in_thread = options.thread or (options.prefer_thread and not obstacle)
    change = Change.opening(open_thread.nowhere(place.guild_id) if in_thread else place, ruleset)
    call.loaded = change.loaded
    terms = [Configure(setting=name, value=str(value)) for name, value in settings.items()]
    await playing.play(call.app, change, change.seat(call.user), *terms)
    if opponent == "bot":
        await practice.seat_opponent(call.app, change, call.user)
    elif opponent == "same-phone":
        await practice.seat_guest(call.app, change)
    change.loaded.challenged = options.against
    if in_thread:
        change.loaded.opened_in = place.channel_id
        async with call.transaction() as tx:
            await committing.commit(tx, change)
            await open_thread.begin(tx, change.loaded)
        return done(tr("I am opening a thread for your game, and will mention you there."))
    try:
        await call.open_game(change)
    except committing.ChannelBusy:
        if obstacle:
            raise
        raise _offer_thread(options) from None
    return done(tr("The lobby is open."))


def _check_challenge(call: Call, against: User | None, opponent: str) -> None:
    if against is None:
        return
    if against.id == call.user.id:
        raise Refusal(tr("You cannot challenge yourself. To play both sides, use /game new opponent:same-phone."))
    if against.bot:
        raise Refusal(tr("A bot cannot accept a challenge. To play me, use /game new opponent:bot."))
    if opponent != "person":
        raise Refusal(tr("A challenge is to a person, so leave out either “against” or “opponent”."))


def _thread_obstacle(call: Call) -> str | None:
    if not call.has_threads:
        return tr("I can make a thread only in an ordinary text channel. Leave out “thread” to play here.")
    if call.lacking_for_threads:
        return tr(
            "I cannot make a thread here without these permissions: {lacking}. Ask a "
            "moderator for them, or leave out “thread” to play in this channel.",
            lacking=listing(map(tr, call.lacking_for_threads)),
        )
    return None


def _offer_thread(options: New) -> Refusal:
    given = options.model_dump(exclude={"against", "prefer_thread"}, exclude_defaults=True)
    args = {name: str(value) for name, value in given.items()} | {"thread": "true"}
    if options.against:
        args["against"] = f"{options.against.id}:{options.against.name}"
    button = Button(label=tr("Open it in a thread"), press=Press(command="game new", args=args), style="primary")
    return RefusalWithWayOut(Refusal(tr("This channel already has a game, but yours can have a thread.")), button)


async def complete_new(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    listed = (ruleset.settings(ruleset.new_state()).listed() for ruleset in RULESETS.values())
    return [each for known in listed if option in known for each in choices(known[option])]


class Joining(Options):
    player: User | None = Field(None, description=later("Nechronica: the Necromancer seats a late player"))


async def join(call: Call, options: Joining) -> Message:
    async with call.changing_game() as change:
        loaded = change.loaded
        _check_may_seat(call, loaded, options.player)
        await playing.play(call.app, change, change.seat(options.player or call.user))
        offer = await dial.offer(call, change)
    if offer:
        return offer
    if options.player and options.player.id != call.user.id:
        return done(
            tr("{player} is in, and brings a Doll with /roster starter, import or load.", player=options.player.mention)
        )
    if not loaded.ruleset.rosters.needed(loaded.game.state):
        return receipt(tr("You are in."))
    if loaded.game.status == "lobby" and loaded.ruleset.campaigns.panel(loaded.game.state).phase:
        return _set_up_panel(loaded)  # The story's card has no Starter force.
    return receipt(tr("You are in. Now press Starter force, or bring your own with /roster import."))


async def accept(call: Call, options: Options) -> Message:
    _check_challenged(call, await call.load_game())
    return await join(call, Joining())


async def decline(call: Call, options: Options) -> Message:
    async with call.changing_game(at_any_prompt=True) as change:
        _check_challenged(call, change.loaded)
        await challenges.close(call.app, change, declined=True)
    return receipt(tr("You have declined the challenge."))


def _check_challenged(call: Call, loaded: LoadedGame) -> None:
    if loaded.challenged is None:
        raise Refusal(tr("That challenge is no longer open."))
    if loaded.challenged.id != call.user.id:
        raise Refusal(tr("Only {challenged} can answer this challenge.", challenged=loaded.challenged.mention))


def _check_may_seat(call: Call, loaded: LoadedGame, other: User | None) -> None:
    """Anyone may walk into a lobby. Only a referee seats somebody else, or anybody once the battle is on."""
    ruleset, late = loaded.ruleset, loaded.game.status == "playing"
    if not late and (other is None or other.id == call.user.id):
        return
    if ruleset.referee is None or not ruleset.campaigns.carries_on or loaded.tournament_id:
        raise Refusal(tr("Nobody can join: the game has started.") if late else tr("Each player joins for themselves."))
    seat = loaded.seat_of(call.user.id)
    if seat is None or ruleset.referee not in (seat, loaded.game.practice_seat):
        who = ruleset.seat_title(ruleset.referee)
        only = tr("Only the {who} can seat a player, with /game join player:NAME.", who=who)
        raise Refusal(sentences(tr("The game has started.") if late else "", only))


async def set_up(call: Call, options: Options) -> Message:
    loaded = await call.load_game()
    if loaded.game.status != "lobby":
        raise Refusal(tr("There is nothing to set up: the game has started."))
    return _set_up_panel(loaded)


def _set_up_panel(loaded: LoadedGame) -> Message:
    text, controls = lobby_message.set_up(loaded)
    return done(loaded.named(text), *controls)


async def leave(call: Call, options: Options) -> Message:
    async with call.changing_game() as change:
        loaded = change.loaded
        seat = call.seat(loaded)
        await playing.play(call.app, change, Leave(seat=seat))
        del loaded.players[seat]
    return done(tr("You have left the lobby."))


class Begin(Options):
    first: User | None = Field(None, description=later("Who goes first, to skip the roll-off"))


async def start(call: Call, options: Begin) -> Message:
    async with call.changing_game() as change:
        loaded = change.loaded
        seat, referee = call.seat(loaded), loaded.ruleset.referee
        if referee not in (None, seat, loaded.game.practice_seat):
            raise Refusal(tr("Only the {who} can start the game.", who=loaded.ruleset.seat_title(referee or 0)))
        first = loaded.seat_of(options.first.id) if options.first else None
        if options.first and first is None:
            raise Refusal(tr("{first} is not in this game, so cannot go first.", first=options.first.mention))
        practice.check_playable(loaded)
        renewed = practice.own_force(loaded) if loaded.game.status == "lobby" else []
        await playing.play(call.app, change, *renewed, Start(first=first))
    return receipt(tr("The game is on."))


class Setting(Options):
    setting: Annotated[Word | None, SUGGESTED] = Field(None, description=later("What to change; leave out to list all"))
    value: Annotated[Word | None, SUGGESTED] = Field(None, description=later("Its new value"))
    file: InstanceOf[Upload] | None = Field(
        None, description=later("VoidSiege: a TOML file of your own commands or terrain")
    )
    encoding: uploads.Encoding = None


async def settings(call: Call, options: Setting) -> Message:
    if options.file or (options.setting and options.value):
        wanted: Amend | Configure = Configure(setting=options.setting or "", value=options.value or "")
        if options.file:
            read = (await call.load_game()).ruleset.corrections.read_amendment
            wanted = Amend(content=await pool.run(pool.RULES, read, options.file))
        async with call.changing_game() as change:
            loaded = change.loaded
            if loaded.tournament_id:
                raise Refusal(tr("A tournament's settings are fixed for every table."))
            return await request(call, change, wanted)
    loaded = await call.load_game()
    known = lobby.settings(loaded.ruleset, loaded.game)
    lines = []
    names = [match(options.setting, known, tr("setting"))] if options.setting else list(known)
    for name in names:
        setting, source = known[name], ""
        if setting.about.rule:
            rule = loaded.ruleset.rules[setting.about.rule]
            source = noted("", tr(rule.title) + HOUSE if rule.house else commas([tr(rule.title), tr(rule.source)]))
        lines.append(f"{labelled(bold(setting.label), setting.shown)} · {setting.description}{source}")
    lines.append(tr("To change one: /game settings setting:NAME value:VALUE"))
    return Message(text="\n".join([*lines, *footnote("".join(lines))]))


async def complete_setting(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    loaded = await call.load_game()
    return suggest_setting(lobby.settings(loaded.ruleset, loaded.game), option, typed)


async def concede(call: Call, options: Options) -> Message:
    async with call.changing_game(at_any_prompt=True) as change:
        await playing.play(call.app, change, Concede(seat=call.seat(change.loaded)))
    return done(tr("You have conceded."))


COMMANDS: list[Command[Any]] = [
    Command("game new", later("Open a game here or in a thread, or challenge a member"), New, new, complete_new),
    Command("game join", later("Take a seat in this channel's game"), Joining, join),
    Command("accept", later("Accept a challenge"), Options, accept, slash=False),
    Command("decline", later("Decline a challenge"), Options, decline, slash=False),
    Command("set-up", later("Join, or prepare the next battle"), Options, set_up, slash=False),
    Command("game leave", later("Give up your seat before the game starts"), Options, leave),
    Command("game start", later("Start the game"), Begin, start),
    Command("game settings", later("List or change this game's settings"), Setting, settings, complete_setting),
    Command("game concede", later("Give the game up as lost"), Options, concede),
]
