"""Buttons that rest on Referee's own judgement: Play the bot, Suggest and Estimate."""

from typing import Any

from bot.commands.framework import Call, Command, Options, receipt
from bot.commands.guided_declaration import preview
from bot.messages import Button, Message
from bot.services.games import estimates, playing, practice
from bot.services.workers import thinking
from engine.common.actions import Configure
from engine.common.answers import Choice, Declaration
from engine.common.markup import bold, plural
from engine.common.refusal import Refusal
from engine.timing.prompts import DeclareStep


async def play_the_bot(call: Call, options: Options) -> Message:
    async with call.changing_game() as change:
        loaded = change.loaded
        if loaded.seat_of(call.user.id) is None:
            await playing.play(call.app, change, change.seat(call.user))
        await practice.seat_opponent(call.app, change, call.user)
        await playing.play(call.app, change, *practice.first_game(loaded), Configure(setting="level", value="easy"))
        await playing.play(call.app, change, *practice.own_force(loaded))
    return receipt("I am in, and will go easy on you.")


async def suggest(call: Call, options: Options) -> Message:
    loaded = await call.load_game()
    seat, state, opponent = call.acting(loaded), loaded.game.state, loaded.ruleset.opponent
    step = call.asked(loaded, seat)
    advice = None
    if opponent.may_suggest(state) and not loaded.tournament_id:
        advice = await thinking.think(loaded.large, opponent.advise, state, step, seat)
    if advice is None:
        raise Refusal("I have no suggestion to make in this game.")
    why = f"{bold('Suggested:')} {advice.why}"
    if isinstance(advice.answer, Declaration) and isinstance(step, DeclareStep):
        shown = await preview(loaded, step, state, seat, advice.answer)
        return shown.model_copy(update={"text": f"{why}\n{shown.text}"})
    if isinstance(advice.answer, Choice):
        button = Button(label="Confirm", press=loaded.answer("choose", option=advice.answer.option), style="success")
    else:
        button = Button(label="Pass", press=loaded.answer("pass"), style="success")
    return Message(text=why, controls=[button], replace=True)


async def estimate(call: Call, options: Options) -> Message:
    loaded = await call.load_game()
    ruleset = loaded.ruleset
    if ruleset.referee is None or call.seat(loaded) != ruleset.referee or loaded.game.status != "lobby":
        raise Refusal("Only a game's referee can ask for an estimate, before the battle.")
    tally = await estimates.estimate(ruleset, loaded.game)
    lines = [
        f"{bold('An estimate,')} from {plural(tally.games, 'simulated battle')}: the players won {tally.players_won}.",
        *tally.notes,
        "I played both sides, spent no madness and left out manual maneuvers.",
    ]
    return Message(text="\n".join(lines))


COMMANDS: list[Command[Any]] = [
    Command("play-the-bot", "Seat the practice opponent", Options, play_the_bot, slash=False),
    Command("suggest", "Preview a sensible move", Options, suggest, slash=False),
    Command("estimate", "Simulate this encounter", Options, estimate, slash=False),
]
