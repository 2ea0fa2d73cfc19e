"""/board: the state of the game, or one unit in full."""

from typing import Annotated, Any

from pydantic import Field

from bot.commands import screen
from bot.commands.framework import SUGGESTED, Call, Command, Options, Word
from bot.commands.plans import since_last_move
from bot.commands.roster import complete_any_unit, visible_units
from bot.messages import File, Item, Menu, Message, menus
from bot.services.games import prompt_message
from bot.services.games.cards import Live, fill_deadlines
from bot.services.games.loaded_game import LoadedGame
from bot.services.workers import pool, thinking
from engine.common.language import later, tr
from engine.common.names import match
from engine.explain.narration import footnote, verdict


class Board(Options):
    unit: Annotated[Word | None, SUGGESTED] = Field(
        None, description=later("Anyone's unit, for its reach, range and sight")
    )


async def board(call: Call, options: Board) -> Message:
    loaded = await call.load_game()
    if options.unit:
        return await _one_unit(call, loaded, options.unit)
    game, seat = loaded.game, None if loaded.seat_of(call.user.id) is None else call.acting(loaded)
    now, mine = await thinking.think(loaded.large, prompt_message.in_full, loaded, seat)
    if game.outcome:
        now = tr("Game over. {verdict}.", verdict=verdict(loaded.ruleset, game.outcome))
    live = Live(call.app.clock(), loaded.closing_times(call.app.clock()))
    text = f"{loaded.board()}\n\n{fill_deadlines(now, live)}"
    if seat is not None:
        text = "\n".join([*since_last_move(loaded, seat), text])
    units = [Item(label=loaded.ruleset.views.shown(name), value=name) for name in visible_units(call, loaded)]
    details = menus(tr("See a unit in full…"), loaded.press("board"), "unit", units)[
        : 4 if not mine else int(sum(isinstance(c, Menu) for c in mine) < 3)
    ]
    if seat is not None and seat == loaded.ruleset.referee and not game.outcome:
        mine = [*mine, screen.button(loaded)]
    drawn = await pool.run(pool.PICTURE, loaded.ruleset.views.overview, game.state)
    files = [File(name="board.png", content=drawn.png, alt=drawn.alt)] if drawn else []
    if drawn and drawn.key:
        text += f"\n{drawn.key}"
    return Message(text="\n".join([text, *footnote(text)]), controls=[*mine, *details], files=files)


async def _one_unit(call: Call, loaded: LoadedGame, typed: str) -> Message:
    views, state = loaded.ruleset.views, loaded.game.state
    name = match(typed, visible_units(call, loaded), tr("unit"), loaded.ruleset.lookups.other_names, views.shown)
    sheet = views.sheet(state, name, loaded.seat_of(call.user.id))
    if not (found := await pool.run(pool.PICTURE, views.unit_in_view, state, name)):
        return Message(text=sheet)
    words, drawn = found
    text = "\n".join(filter(None, [sheet, words, drawn.key, *footnote(words)]))
    return Message(text=text, files=[File(name="unit.png", content=drawn.png, alt=drawn.alt)])


COMMANDS: list[Command[Any]] = [Command("board", later("See the state of the game"), Board, board, complete_any_unit)]
