"""Between battles: /game next, /campaign, /narrate, and the menus for calling a check."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from itertools import product
from typing import Annotated, Any

from pydantic import Field

from bot.commands import labels
from bot.commands.consent import request
from bot.commands.framework import (
    BUTTON_ONLY,
    SUGGESTED,
    Call,
    Command,
    Listing,
    Options,
    Passage,
    Response,
    Word,
    Words,
    continuing,
    done,
    receipt,
)
from bot.messages import Button, Control, Form, Item, Message, menus
from bot.services.games import campaigns, next_battle, playing, prompt_message
from bot.services.games.change import Change
from bot.services.games.loaded_game import LoadedGame
from engine.common.actions import Deed, Narrate, Propose
from engine.common.answers import Suggestion
from engine.common.language import later, tr
from engine.common.refusal import Refusal
from engine.common.typed_text import COMMAS, split_list
from engine.parts.campaigns import DeedField, Question
from rules import RULESETS

_FIELDS: dict[str, DeedField] = {"what": "what", "unit": "unit", "value": "value", "to": "to"}


async def next_(call: Call, options: Options) -> Message:
    await call.open_game(await next_battle.open_after(call.app, await _own_campaign(call), call.place, call.user.id))
    return receipt(tr("The party goes on."))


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
    what: Annotated[Word | None, SUGGESTED] = Field(None, description=later("What to do; leave out to be shown"))
    unit: Annotated[Word | None, SUGGESTED] = Field(None, description=later("Which Doll, if you have several"))
    value: Annotated[Words | None, SUGGESTED] = Field(
        None, description=later("The partner, fetter or skill, or parts with commas")
    )
    to: Annotated[Word | None, SUGGESTED] = Field(None, description=later("The new part or type of fetter"))
    picked: Annotated[Listing | None, BUTTON_ONLY] = None


async def campaign(call: Call, options: Do) -> Response:
    async with _going_on(call) as change:
        loaded = change.loaded
        rules, seat = loaded.ruleset.campaigns, call.seat(loaded)
        value = _unnumbered(options.picked) or options.value
        draft = Deed(seat=seat, what=options.what or "", unit=options.unit, value=value, to=options.to)
        deed, question = rules.complete(loaded.game.state, draft)
        if not question:
            await playing.play(call.app, change, Propose(seat=seat, wish=deed))
    if question:
        return _ask(loaded, "campaign", deed, question)
    if any(each.wish == deed for each in filter(None, [loaded.game.proposal, *loaded.game.next_proposals])):
        return done(tr("I have asked the {referee}.", referee=loaded.ruleset.seat_title(loaded.ruleset.referee or 0)))
    if again := rules.follow_up(loaded.game.state, deed):
        return _ask(loaded, "campaign", deed, again)
    return done(tr("Done, and on the record."))


class Calling(Options):
    what: Word | None = None
    unit: Listing | None = None
    value: Word | None = None
    to: Word | None = None
    picked: Listing | None = None


async def call_check(call: Call, options: Calling) -> Response:
    async with call.changing_game() as change:
        loaded = change.loaded
        seat, referee = call.seat(loaded), loaded.ruleset.referee
        if referee not in (None, seat, loaded.game.practice_seat):
            who = loaded.ruleset.seat_title(referee or 0)
            raise Refusal(
                tr("Only the {who} calls a check. To ask her for one, press Action check or Converse.", who=who)
            )
        unit = _unnumbered(options.picked) or options.unit
        draft = Deed(seat=seat, what=options.what or "", unit=unit, value=options.value, to=options.to)
        step = loaded.ruleset.campaigns.call_check(loaded.game.state, draft)
        if not isinstance(step, Question):
            return await request(call, change, step)
    return _ask(loaded, "call-check", draft, step)


def _ask(loaded: LoadedGame, command: str, deed: Deed, question: Question) -> Response:
    so_far = {name: value for name in _FIELDS if name != question.about and (value := getattr(deed, name))}
    press = loaded.press(command, **so_far)
    if not question.offered:
        return Form(title=question.words, label=question.words, press=press, field=question.about)
    controls: list[Control]
    if question.several:
        lists = menus(tr("Choose one or several"), press, "picked", _numbered(labels.items(loaded, question.offered)))
        controls = [each.model_copy(update={"several": True}) for each in lists]
    else:
        controls = menus(tr("Choose one"), press, question.about, labels.items(loaded, question.offered))
    if usual := question.shortcut:
        controls.append(
            Button(
                label=loaded.ruleset.views.shown(usual.label),
                press=press.given(**{question.about: usual.value}),
                style="primary",
            )
        )
    return done(question.words, *controls)


def _numbered(offered: list[Item]) -> list[Item]:
    """The values in a menu must differ, and a Doll has several of some parts."""
    return [
        Item(label=each.label, value=f"{each.value}{prompt_message.COPY}{number}", note=each.note)
        for number, each in enumerate(offered)
    ]


def _unnumbered(picked: str | None) -> str:
    return ", ".join(each.rpartition(prompt_message.COPY)[0] for each in split_list(picked))


async def complete(call: Call, option: str, typed: Mapping[str, Any]) -> list[Suggestion]:
    loaded = await call.load_game()
    so_far = {name: str(typed.get(name) or "") for name in _FIELDS if name != option}
    draft = Deed(seat=call.seat(loaded), **{"what": ""} | so_far)
    offered = loaded.ruleset.campaigns.suggest(loaded.game.state, draft, _FIELDS[option])
    if option == "what":
        return labels.as_keywords(offered)
    words = str(typed.get(option) or "")
    return continuing(words, offered) if any(comma in words for comma in COMMAS) else offered


class Scene(Options):
    words: Passage = Field(description=later("What the players see and hear"))


async def narrate(call: Call, options: Scene) -> Message:
    async with _going_on(call, at_any_prompt=True) as change:
        await playing.play(call.app, change, Narrate(seat=call.seat(change.loaded), words=options.words))
    return receipt(tr("It is on the record."))


COMMANDS: list[Command[Any]] = [
    Command(
        "game next", later("Nechronica: go on to repairs and the next battle, with the same party"), Options, next_
    ),
    Command(
        "campaign",
        later("Nechronica, between battles: converse, ask for a check, repair or spend Favor"),
        Do,
        campaign,
        complete,
    ),
    Command("call-check", later("Call a check from menus"), Calling, call_check, slash=False),
    Command("narrate", later("Tell a scene, on the record"), Scene, narrate),
]
