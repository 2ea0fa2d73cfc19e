"""Buttons that rest on Referee's own judgement: Play the bot, Suggest and Estimate."""

from typing import Any

from bot.commands.framework import Call, Command, Options, done, receipt
from bot.commands.guided_declaration import preview
from bot.commands.plans import since_last_move
from bot.messages import Button, Message
from bot.services.games import estimates, playing, practice
from bot.services.workers import thinking
from engine.common.actions import Configure
from engine.common.answers import Choice, Declaration
from engine.common.durations import spell
from engine.common.language import later, tr, trn
from engine.common.markup import bold
from engine.common.refusal import Refusal
from engine.timing.prompts import DeclareStep

_WITH_PROGRESS, _WITHOUT_PROGRESS = 300, 20
"""Seconds that an estimate may take. Discord lets an answer be edited for 15 minutes."""


async def play_the_bot(call: Call, options: Options) -> Message:
    async with call.changing_game() as change:
        loaded = change.loaded
        if loaded.seat_of(call.user.id) is None:
            await playing.play(call.app, change, change.seat(call.user))
        await practice.seat_opponent(call.app, change, call.user)
        await playing.play(call.app, change, *practice.first_game(loaded), Configure(setting="level", value="easy"))
        await playing.play(call.app, change, *practice.own_force(loaded))
    return receipt(tr("I am in, and will go easy on you."))


async def suggest(call: Call, options: Options) -> Message:
    loaded = await call.load_game()
    seat, state, opponent = call.acting(loaded), loaded.game.state, loaded.ruleset.opponent
    step = call.asked(loaded, seat)
    advice = None
    if opponent.may_suggest(state) and not loaded.tournament_id:
        advice = await thinking.think(loaded.large, opponent.advise, state, step, seat)
    if advice is None:
        raise Refusal(tr("I have no suggestion to make in this game."))
    why = tr("**Suggested:** {why}", why=advice.why or tr("I would take the default."))
    if isinstance(advice.answer, Declaration) and isinstance(step, DeclareStep):
        shown = await preview(loaded, step, state, seat, advice.answer)
        # Confirm leaves this news out of an activation's receipt, as it does after the menus.
        news = since_last_move(loaded, seat) if step.kind == "action" else []
        return shown.model_copy(update={"text": "\n".join([*news, why, shown.text])})
    if isinstance(advice.answer, Choice):
        button = Button(
            label=tr("Confirm"), press=loaded.answer("choose", option=advice.answer.option), style="success"
        )
    else:
        button = Button(label=tr("Pass"), press=loaded.answer("pass"), style="success")
    return Message(text=why, controls=[button], replace=True)


async def estimate(call: Call, options: Options) -> Message:
    loaded = await call.load_game()
    ruleset = loaded.ruleset
    if ruleset.referee is None or call.seat(loaded) != ruleset.referee or loaded.game.status != "lobby":
        raise Refusal(tr("Only a game's referee can ask for an estimate, before the battle."))
    seconds = _WITH_PROGRESS if call.show_progress else _WITHOUT_PROGRESS

    async def report(tally: estimates.Tally) -> None:
        if call.show_progress:
            going_on = tr("**Still estimating.** I will update this message, for {time} at most.", time=spell(seconds))
            await call.show_progress("\n".join([going_on, *_chance(tally)]))

    tally = await estimates.estimate(ruleset, loaded.game, call.user.id, seconds, report)
    lines = [bold(tr("An estimate of this encounter")), *_chance(tally)]
    if not tally.sure_enough:
        lines.append(
            tr("I had to stop before that range was narrow enough to balance by, so take it as a rough guide.")
        )
    if tally.unfinished:
        lines.append(
            trn(
                "I left out {n} battle that came to no end.",
                "I left out {n} battles that came to no end.",
                tally.unfinished,
            )
        )
    lines += ruleset.views.on_average(tally.ends)
    lines.append(
        tr("I played both sides, spent no madness and left out manual maneuvers. People will play differently.")
    )
    return done("\n".join(lines))


def _chance(tally: estimates.Tally) -> list[str]:
    if not tally.battles:
        return []
    won, (low, high) = tally.players_won, tally.interval
    return [
        trn(
            "The players won {won} of {n} simulated battle ({share:.0%}).",
            "The players won {won} of {n} simulated battles ({share:.0%}).",
            tally.battles,
            won=won,
            share=won / tally.battles,
        ),
        tr("I am 95% sure that their chance is **between {low:.0%} and {high:.0%}**.", low=low, high=high),
    ]


COMMANDS: list[Command[Any]] = [
    Command("play-the-bot", later("Seat the practice opponent"), Options, play_the_bot, slash=False),
    Command("suggest", later("Preview a sensible move"), Options, suggest, slash=False),
    Command("estimate", later("Simulate this encounter"), Options, estimate, slash=False),
]
