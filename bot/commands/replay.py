"""Replay, from a game's last card or /game list: one exchange's card and map at a time."""

from collections import OrderedDict
from typing import Any

from pydantic import Field

from bot import formatting
from bot.commands import visible_games
from bot.commands.framework import Call, Command, Options
from bot.messages import MENU_ITEMS, Button, Control, File, Item, Menu, Message, Press
from bot.services.games import exchanges, loading
from bot.services.games.exchanges import Exchange
from bot.services.games.loaded_game import LoadedGame
from bot.services.workers import pool
from bot.store import queries
from engine.common.language import later, spoken, tr
from engine.common.markup import bold
from engine.common.refusal import Refusal
from engine.explain.narration import footnote

_PART = formatting.MESSAGE_LIMIT - 300
"""A step must be one message to replace itself. The rest is for its heading, its notes and the name of a sharer."""
_GAMES_KEPT = 16
_kept: OrderedDict[tuple[int, str, str], list[Exchange]] = OrderedDict()
"""The games last looked at, by number, log head and language. A game is played through once, and not for every step."""


class Step(Options):
    exchange: int = Field(0, ge=0)
    part: int = Field(0, ge=0)
    """An exchange that is too long for one message comes in parts."""
    shared: bool = False
    game: int | None = Field(None, ge=1)
    """A finished game that was picked from a list, which may be of another channel."""


async def replay(call: Call, options: Step) -> Message:
    loaded = await call.load_game() if options.game is None else await _picked(call, options.game)
    from_list = options.model_fields_set == {"game"}  # The list stays, for the next pick.
    elsewhere = loaded.place.channel_id != call.channel_id
    played = await _exchanges(call, loaded)
    at = next((at for at, each in enumerate(played) if each.number >= options.exchange), len(played) - 1)
    exchange = played[at]
    parts = _parts(loaded, exchange)
    part = min(options.part, len(parts) - 1)

    title = exchange.title(played[-1].number)
    lines = [
        bold(
            tr("{title}, part {part} of {parts}", title=title, part=part + 1, parts=len(parts))
            if len(parts) > 1
            else title
        ),
        parts[part],
    ]
    lines += footnote(parts[part])
    files = []
    if exchange.position is None:
        if at == 0 and loaded.ruleset.views.has_picture(loaded.game.state):
            lines.append(tr("This game began under an earlier version of the rules, so its replay has no maps."))
    elif drawn := await pool.run(pool.PICTURE, exchanges.picture, loaded.ruleset, exchange.position):
        files.append(File(name="replay.png", content=drawn.png, alt=drawn.alt))
        if drawn.key:
            lines.append(drawn.key)
    if options.shared and not elsewhere:
        lines.insert(0, tr("{user} shares this from the replay of game {id}:", user=call.user.mention, id=loaded.id))
        return Message(text="\n".join(lines), files=files, public=True)
    controls = _controls(loaded, played, at, part, elsewhere)
    return Message(text="\n".join(lines), files=files, controls=controls, replace=not from_list)


async def _picked(call: Call, number: int) -> LoadedGame:
    loaded = await visible_games.numbered(call, number)
    if loaded.game.status != "over":
        raise Refusal(tr("Game {number} is not over, so it has no replay yet.", number=number))
    return loaded


async def _exchanges(call: Call, loaded: LoadedGame) -> list[Exchange]:
    key = loaded.id, loaded.head, spoken()
    if key not in _kept:
        async with call.app.database.read() as sql:
            stored = await loading.stored_log(sql, loaded)
            numbers = await queries.past_games.exchange_numbers(sql, loaded.id)
        _kept[key] = await pool.run(pool.LONG, _play_through, loaded, stored, numbers)
    _kept.move_to_end(key)
    if len(_kept) > _GAMES_KEPT:
        _kept.popitem(last=False)
    return _kept[key]


def _play_through(loaded: LoadedGame, stored: list[str], numbers: dict[int, int]) -> list[Exchange]:
    return exchanges.of_game(loaded.ruleset, loaded.game, loading.parsed(stored), numbers)


def _parts(loaded: LoadedGame, exchange: Exchange) -> list[str]:
    return formatting.split(loaded.named(exchange.text), _PART) or [tr("Nothing happened.")]


def _controls(loaded: LoadedGame, played: list[Exchange], at: int, part: int, elsewhere: bool) -> list[Control]:
    """At either end a button leads round to the other, so that each keeps its place under the thumb.

    A game is shared only in its own channel, since those who read another may not be meant to see it.
    """
    press = Press(command="replay", args={"game": str(loaded.id)}) if elsewhere else loaded.press("replay")

    def button(label: str, to: Exchange, part: int, **more: str) -> Button:
        return Button(label=label, press=press.given(exchange=str(to.number), part=str(part), **more))

    here, earlier = played[at], played[at - 1]
    if part:
        back = button(tr("Back"), here, part - 1)
    else:
        back = button(tr("Back") if at else tr("Last"), earlier, len(_parts(loaded, earlier)) - 1)
    if part + 1 < len(_parts(loaded, here)):
        forward = button(tr("Next"), here, part + 1)
    elif at + 1 < len(played):
        forward = button(tr("Next"), played[at + 1], 0)
    else:
        forward = button(tr("First"), played[0], 0)
    forward.style = "primary"
    share: list[Control] = [] if elsewhere else [button(tr("Share"), here, part, shared="True")]
    if len(played) == len(_parts(loaded, here)) == 1:
        return share
    items = [
        Item(label=each.title(played[-1].number), value=str(each.number), note=_first_line(loaded, each))
        for each in exchanges.evenly(played, MENU_ITEMS)
    ]
    jump = Menu(placeholder=tr("Jump to…"), press=press, field="exchange", items=items)
    return [back, forward, *share, jump]


def _first_line(loaded: LoadedGame, exchange: Exchange) -> str:
    return loaded.named(exchange.text.partition("\n")[0]) if exchange.number else ""


COMMANDS: list[Command[Any]] = [Command("replay", later("Step through the battle again"), Step, replay, slash=False)]
