"""/game: opening, joining and ending."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field, InstanceOf

from bot.commands import dial, uploads
from bot.commands.consent import request
from bot.commands.framework import SUGGESTED, Call, Command, OneOf, Options, Word, done, receipt
from bot.commands.settings import suggest_setting
from bot.messages import Message, User
from bot.services.games import lobby_message, playing, practice
from bot.services.games.change import Change
from bot.services.games.loaded_game import LoadedGame
from bot.services.workers import pool
from engine.common.actions import Amend, Concede, Configure, Leave, Start
from engine.common.answers import Suggestion
from engine.common.markup import HOUSE, bold, listing
from engine.common.names import match
from engine.common.refusal import Refusal
from engine.explain.narration import footnote
from engine.game import lobby
from engine.game.clock_settings import PACES
from engine.uploads.user_files import Upload
from rules import RULESETS

OPPONENTS = ("person", "bot", "same-phone")
RulesetName = Annotated[Word, OneOf(RULESETS)]


class New(Options):
    ruleset: RulesetName = Field(description="Which game")
    mode: Annotated[Word | None, SUGGESTED] = Field(
        None, description="VoidSiege: full, or table to measure and roll yourselves"
    )
    edition: Annotated[Word | None, SUGGESTED] = Field(None, description="VoidSiege: current, or the older rulebook")
    scenario: Annotated[Word | None, SUGGESTED] = Field(None, description="VoidSiege: 1 to 8, or its name")
    pace: Annotated[Word | None, OneOf(tuple(PACES))] = Field(
        None, description="A preset for the clocks (default daily)"
    )
    window: Word | None = Field(None, description="Time to answer, from 15s to 14d (default 24h)")
    activation: Word | None = Field(None, description="Time for one's own activation (default off)")
    points: int | None = Field(None, description="VoidSiege: command points a turn (default 6)")
    opponent: Annotated[Word, OneOf(OPPONENTS)] = Field(
        "person", description="A person, the bot, or one phone for both"
    )


async def new(call: Call, options: New) -> Message:
    place, ruleset = call.place, RULESETS[match(options.ruleset, RULESETS, "game")]
    if call.lacking:
        raise Refusal(f"I cannot run a game here without these permissions: {listing(call.lacking)}.")
    settings = options.model_dump(exclude={"ruleset", "opponent"}, exclude_none=True)
    opponent = match(options.opponent, OPPONENTS, "opponent")
    if opponent == "bot":
        settings = {**ruleset.opponent.first_game, **settings}
    change = Change.opening(place, ruleset)
    call.loaded = change.loaded
    terms = [Configure(setting=name, value=str(value)) for name, value in settings.items()]
    await playing.play(call.app, change, change.seat(call.user), *terms)
    if opponent == "bot":
        await practice.seat_opponent(call.app, change, call.user)
    elif opponent == "same-phone":
        await practice.seat_guest(call.app, change)
    await call.open_game(change)
    return done("The lobby is open.")


async def complete_new(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    listed = (ruleset.settings(ruleset.new_state()).listed() for ruleset in RULESETS.values())
    return [Suggestion(value) for known in listed if option in known for value in known[option].choices]


class Joining(Options):
    player: User | None = Field(None, description="Nechronica: the Necromancer seats a late player")


async def join(call: Call, options: Joining) -> Message:
    async with call.changing_game() as change:
        loaded = change.loaded
        _check_may_seat(call, loaded, options.player)
        await playing.play(call.app, change, change.seat(options.player or call.user))
        offer = await dial.offer(call, change)
    if offer:
        return offer
    if options.player and options.player.id != call.user.id:
        return done(f"{options.player.mention} is in, and brings a Doll with /roster starter, import or load.")
    if not loaded.ruleset.rosters.needed(loaded.game.state):
        return receipt("You are in.")
    if loaded.game.status == "lobby" and loaded.ruleset.campaigns.panel(loaded.game.state).phase:
        return _set_up_panel(loaded)  # The story's card has no Starter force.
    return receipt("You are in. Now press Starter force, or bring your own with /roster import.")


def _check_may_seat(call: Call, loaded: LoadedGame, other: User | None) -> None:
    """Anyone may walk into a lobby. Only a referee seats somebody else, or anybody once the battle is on."""
    ruleset, late = loaded.ruleset, loaded.game.status == "playing"
    if not late and (other is None or other.id == call.user.id):
        return
    if ruleset.referee is None or not ruleset.campaigns.carries_on or loaded.tournament_id:
        raise Refusal("Nobody can join: the game has started." if late else "Each player joins for themselves.")
    seat = loaded.seat_of(call.user.id)
    if seat is None or ruleset.referee not in (seat, loaded.game.practice_seat):
        who = ruleset.seat_title(ruleset.referee)
        raise Refusal(
            f"{'The game has started. ' * late}Only the {who} can seat a player, with /game join player:NAME."
        )


async def set_up(call: Call, options: Options) -> Message:
    loaded = await call.load_game()
    if loaded.game.status != "lobby":
        raise Refusal("There is nothing to set up: the game has started.")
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
    return done("You have left the lobby.")


class Begin(Options):
    first: User | None = Field(None, description="Who goes first, to skip the roll-off")


async def start(call: Call, options: Begin) -> Message:
    async with call.changing_game() as change:
        loaded = change.loaded
        seat, referee = call.seat(loaded), loaded.ruleset.referee
        if referee not in (None, seat, loaded.game.practice_seat):
            raise Refusal(f"Only the {loaded.ruleset.seat_title(referee or 0)} can start the game.")
        first = loaded.seat_of(options.first.id) if options.first else None
        if options.first and first is None:
            raise Refusal(f"{options.first.mention} is not in this game, so cannot go first.")
        practice.check_playable(loaded)
        renewed = practice.own_force(loaded) if loaded.game.status == "lobby" else []
        await playing.play(call.app, change, *renewed, Start(first=first))
    return receipt("The game is on.")


class Setting(Options):
    setting: Annotated[Word | None, SUGGESTED] = Field(None, description="What to change; leave out to list all")
    value: Annotated[Word | None, SUGGESTED] = Field(None, description="Its new value")
    file: InstanceOf[Upload] | None = Field(None, description="VoidSiege: a TOML file of your own commands or terrain")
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
                raise Refusal("A tournament's settings are fixed for every table.")
            return await request(call, change, wanted)
    loaded = await call.load_game()
    known = lobby.settings(loaded.ruleset, loaded.game)
    lines = []
    names = [match(options.setting, known, "setting")] if options.setting else list(known)
    for name in names:
        about = known[name].about
        rule = loaded.ruleset.rules[about.rule] if about.rule else None
        source = f" ({rule.title}{HOUSE if rule.house else ', ' + rule.source})" if rule else ""
        lines.append(f"{bold(name)}: {known[name].value} · {about.description}{source}")
    lines.append("To change one: /game settings setting:NAME value:VALUE")
    return Message(text="\n".join([*lines, *footnote("".join(lines))]))


async def complete_setting(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    loaded = await call.load_game()
    return suggest_setting(lobby.settings(loaded.ruleset, loaded.game), option, typed)


async def concede(call: Call, options: Options) -> Message:
    async with call.changing_game(at_any_prompt=True) as change:
        await playing.play(call.app, change, Concede(seat=call.seat(change.loaded)))
    return done("You have conceded.")


COMMANDS: list[Command[Any]] = [
    Command("game new", "Open a game in this channel", New, new, complete_new),
    Command("game join", "Take a seat in this channel's game", Joining, join),
    Command("set-up", "Join, or prepare the next battle", Options, set_up, slash=False),
    Command("game leave", "Give up your seat before the game starts", Options, leave),
    Command("game start", "Start the game", Begin, start),
    Command("game settings", "List or change this game's settings", Setting, settings, complete_setting),
    Command("game concede", "Give the game up as lost", Options, concede),
]
