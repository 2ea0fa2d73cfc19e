"""The dial that says when Referee asks a player and when it answers for her."""

from typing import Annotated, Any

from bot.commands.framework import Call, Command, OneOf, Options, Word, done
from bot.messages import Button, Control, Message
from bot.services.games import playing
from bot.services.games.change import Change
from bot.services.games.loaded_game import LoadedGame
from bot.services.players import preferences
from bot.services.transaction import Transaction
from engine.common.language import keywords, later, tr
from engine.common.names import match
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.orders import editing
from engine.parts.standing_orders import ALWAYS_ASK, DIAL, NEVER_ASK, WHEN_IT_MATTERS

keywords("always-ask", "when-it-matters", "never-ask")
LABELS = {ALWAYS_ASK: later("Always ask"), WHEN_IT_MATTERS: later("Ask when it matters"), NEVER_ASK: later("Never ask")}


class Turn(Options):
    to: Annotated[Word, OneOf(DIAL)]


async def turn(call: Call, options: Turn) -> Message:
    position = match(options.to, DIAL, tr("position"))
    async with call.changing_game(at_any_prompt=True) as change:
        loaded = change.loaded
        if loaded.game.status == "over":
            raise Refusal(tr("That game is over."))
        editing.give_set(loaded.ruleset, loaded.game, call.seat(loaded), position)
        await playing.play(call.app, change)
        change.alongside.append(lambda tx: _remember(tx, call, position))
    return done("\n".join([meaning(loaded, position), tr("Your later games will start so too. Orders changes it.")]))


async def offer(call: Call, change: Change) -> Message | None:
    """Offer the dial to someone who presses her way into a lobby, once, or remind her where she has set it."""
    loaded = change.loaded
    alone = loaded.game.practice_seat is not None or loaded.ruleset.one_phone(loaded.game.state)
    if not call.pressed or alone or not loaded.ruleset.orders.sets:
        return None
    async with call.app.database.read() as sql:
        person = await preferences.load(sql, call.user.id)
    if person.dial in (WHEN_IT_MATTERS, NEVER_ASK) and call.user not in change.players_before.values():
        return done(
            tr("As you chose before: {meaning}", meaning=meaning(loaded, person.dial)), *buttons(loaded, person.dial)
        )
    if person.dial_offered:
        return None
    change.alongside.append(lambda tx: _remember(tx, call, None))
    lines = [tr("**When should I ask you?** The less I ask, the sooner a game by post is over.")]
    return done(
        "\n".join([*lines, *(f"• {meaning(loaded, each)}" for each in DIAL)]), *buttons(loaded, WHEN_IT_MATTERS)
    )


def meaning(loaded: LoadedGame, position: str) -> str:
    return tr(
        "**{position}.** {meaning}", position=tr(LABELS[position]), meaning=tr(loaded.ruleset.orders.gives_up[position])
    )


def standing(loaded: LoadedGame, seat: Seat) -> str | None:
    return editing.dial_position(loaded.ruleset, loaded.game, seat) if loaded.ruleset.orders.sets else None


def buttons(loaded: LoadedGame, lit: str | None) -> list[Control]:
    return [
        Button(
            label=tr(LABELS[each]), press=loaded.press("dial", to=each), style="primary" if each == lit else "secondary"
        )
        for each in DIAL
        if each in loaded.ruleset.orders.sets
    ]


async def _remember(tx: Transaction, call: Call, position: str | None) -> None:
    person = await preferences.load(tx.sql, call.user.id)
    person.dial, person.dial_offered = position or person.dial, True
    await preferences.save(tx.sql, call.user.id, person)


COMMANDS: list[Command[Any]] = [Command("dial", later("Say when you want to be asked"), Turn, turn, slash=False)]
