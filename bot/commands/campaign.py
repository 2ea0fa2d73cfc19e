"""Between battles: /game next, /campaign and /narrate."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from itertools import product
from typing import Annotated, Any

from pydantic import Field

from bot.commands.framework import SUGGESTED, Call, Command, Options, Passage, Response, Word, done, receipt
from bot.messages import Form, Message, menus
from bot.services.games import campaigns, next_battle, playing, prompt_message
from bot.services.games.change import Change
from bot.services.games.loaded_game import LoadedGame
from engine.common.actions import Deed, Narrate, Propose
from engine.common.answers import Suggestion
from engine.parts.campaigns import DeedField, Question
from rules import RULESETS

_FIELDS: dict[str, DeedField] = {"what": "what", "unit": "unit", "value": "value", "to": "to"}


async def next_(call: Call, options: Options) -> Message:
    await call.open_game(await next_battle.open_after(call.app, await _own_campaign(call), call.place, call.user.id))
    return receipt("The party goes on.")


async def _own_campaign(call: Call) -> LoadedGame:
    """A button names its game. A typed command means the caller's last campaign here, or else in the server."""
    if call.game_id is None:
        async with call.app.database.read() as sql:
            for channel_id, ruleset in product((call.channel_id, None), RULESETS.values()):
                async for found in campaigns.played_by(sql, call.place.guild_id, call.user.id, ruleset, channel_id):
                    return found
    loaded = await call.load_game()
    call.seat(loaded)
    return loaded


@asynccontextmanager
async def _going_on(call: Call, at_any_prompt: bool = False) -> AsyncIterator[Change]:
    """Change this channel's game. Whoever plays on after a battle has no need to press Next battle first."""
    loaded = await call.load_game()
    call.seat(loaded)
    if loaded.game.status == "over" and loaded.ruleset.campaigns.carries_on:
        change = await next_battle.open_after(call.app, loaded, call.place, call.user.id)
        yield change
        await call.open_game(change)
    else:
        async with call.changing_game(at_any_prompt) as change:
            yield change


class Do(Options):
    what: Annotated[Word | None, SUGGESTED] = Field(None, description="What to do; leave out to be shown")
    unit: Annotated[Word | None, SUGGESTED] = Field(None, description="Which Doll, if you have several")
    value: Annotated[Word | None, SUGGESTED] = Field(None, description="The partner, part, fetter or skill")
    to: Annotated[Word | None, SUGGESTED] = Field(None, description="The new part or type of fetter")


async def campaign(call: Call, options: Do) -> Response:
    async with _going_on(call) as change:
        loaded = change.loaded
        rules, seat = loaded.ruleset.campaigns, call.seat(loaded)
        draft = Deed(seat=seat, what=options.what or "", unit=options.unit, value=options.value, to=options.to)
        deed, question = rules.complete(loaded.game.state, draft)
        if not question:
            await playing.play(call.app, change, Propose(seat=seat, wish=deed))
    if question:
        return _ask(loaded, deed, question)
    if any(each.wish == deed for each in filter(None, [loaded.game.proposal, *loaded.game.next_proposals])):
        return done(f"I have asked the {loaded.ruleset.seat_title(loaded.ruleset.referee or 0)}.")
    if again := rules.follow_up(loaded.game.state, deed):
        return _ask(loaded, deed, again)
    return done("Done, and on the record.")


def _ask(loaded: LoadedGame, deed: Deed, question: Question) -> Response:
    so_far = {name: value for name in _FIELDS if name != question.about and (value := getattr(deed, name))}
    press = loaded.press("campaign", **so_far)
    if not question.offered:
        return Form(title=question.words, label=question.words, press=press, field=question.about)
    items = [prompt_message.item(each) for each in question.offered]
    return done(question.words, *menus("Choose one", press, question.about, items))


async def complete(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    loaded = await call.load_game()
    so_far = {name: str(typed.get(name) or "") for name in _FIELDS if name != option}
    draft = Deed(seat=call.seat(loaded), **{"what": ""} | so_far)
    return loaded.ruleset.campaigns.suggest(loaded.game.state, draft, _FIELDS[option])


class Scene(Options):
    words: Passage = Field(description="What the players see and hear")


async def narrate(call: Call, options: Scene) -> Message:
    async with _going_on(call, at_any_prompt=True) as change:
        await playing.play(call.app, change, Narrate(seat=call.seat(change.loaded), words=options.words))
    return receipt("It is on the record.")


COMMANDS: list[Command[Any]] = [
    Command("game next", "Nechronica: go on to repairs and the next battle, with the same party", Options, next_),
    Command("campaign", "Nechronica, between battles: converse, repair or spend Favor", Do, campaign, complete),
    Command("narrate", "Tell a scene, on the record", Scene, narrate),
]
