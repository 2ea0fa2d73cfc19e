"""The card that welcomes a server and answers /help, and its buttons."""

from typing import Any

from bot.commands.framework import MAX_WORDS, Call, Command, Options, done
from bot.messages import Button, Control, Form, Message, Press
from engine.common.language import later, tr
from rules import RULESETS


def card(in_server: bool = True) -> Message:
    lines = [
        tr("**Referee** is an unofficial bot that runs VoidSiege and Nechronica, live or by post."),
        tr("New here? Play the bot, and learn as you go."),
        tr("/game new opens a game, /inbox shows yours, and /tournament create opens an event."),
        tr("/ladder ranks this server's players. /help shows this card."),
    ]
    games: list[Control] = [
        Button(
            label=tr("Play the bot"), press=Press(command="pick-game", args={"bot": "True"}), style="primary", row=0
        ),
        Button(label=tr("Start a game"), press=Press(command="pick-game"), row=0),
        Button(label=tr("Open games"), press=Press(command="game list"), row=1),
    ]
    if not in_server:
        lines[1], games = tr("Games are played in a server's channel or thread."), []
    reading = [
        Button(label=tr("Look up a rule"), press=Press(command="ask-rule"), row=1),
        Button(label=tr("How to play"), press=Press(command="how-to-play"), row=2),
    ]
    return Message(text="\n".join(lines), controls=[*games, *reading])


async def help_(call: Call, options: Options) -> Message:
    return card(in_server=call.guild_id is not None)


class Against(Options):
    bot: bool = False


async def pick_game(call: Call, options: Against) -> Message:
    new = Press(command="game new", args={"prefer_thread": "true", "opponent": "bot" if options.bot else "person"})
    buttons = [Button(label=each.title, press=new.given(ruleset=name)) for name, each in RULESETS.items()]
    return done(tr("Which game shall we play?") if options.bot else tr("Which game do you want to start?"), *buttons)


async def ask_rule(call: Call, options: Options) -> Form:
    return Form(tr("Look up a rule"), tr("A name or a question"), Press(command="rule"), "query", max_length=MAX_WORDS)


async def how_to_play(call: Call, options: Options) -> Message:
    loaded = await call.load_game_if_any()
    lines = [
        tr("1. Start a game, or /game new, opens a lobby."),
        tr("2. Everyone presses Join, then Starter force. Then press Start."),
        tr("3. When I ping you, press a button. Nothing is played until you Confirm."),
        tr(
            "You can also type /declare, /respond, /pass and /choose. /board shows the state at any "
            "time. A refusal is private and costs nothing."
        ),
        tr("Not sure? Press Suggest, or ask /odds what a move would come to."),
        tr(
            "By post: Plan ahead and /orders spare you the waiting, /me set gives quiet hours, /inbox "
            "and /log catch you up, /undo undoes."
        ),
        tr("With or without a game: /rule looks anything up, /timing says what resolves first, and /roll rolls dice."),
    ]
    for ruleset in [loaded.ruleset] if loaded else RULESETS.values():
        lines += ["", tr("**{game}**. {guide}", game=ruleset.title, guide=tr(ruleset.views.guide))]
    lines += ["", tr("This bot is unofficial. † marks a house ruling of ours, not the publisher's rule.")]
    return Message(text="\n".join(lines))


COMMANDS: list[Command[Any]] = [
    Command("help", later("Start a game, find one, or learn how to play"), Options, help_, anywhere=True),
    Command("pick-game", later("Choose which game to open"), Against, pick_game, slash=False),
    Command("ask-rule", later("Type a rule to look up"), Options, ask_rule, slash=False),
    Command("how-to-play", later("The first steps, and each game in brief"), Options, how_to_play, slash=False),
]
