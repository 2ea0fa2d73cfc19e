"""/game list: a server's open lobbies, running games and finished ones."""

import asyncio
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import Field

from bot.commands import visible_games
from bot.commands.framework import BUTTON_ONLY, Call, Command, Options
from bot.messages import Button, Control, Item, Message, Press, User, menus, moment
from bot.services.games import loading
from bot.services.games.loaded_game import LoadedGame
from bot.store.queries.past_games import Placed, Stage
from engine.common.language import commas, later, tr
from engine.common.markup import bold, mark, with_names
from engine.explain.narration import verdict

_AT_FIRST, _ON_A_PAGE = 3, 8
"""Games of each stage in the first answer, and in one that shows a single stage."""
_HEADINGS: dict[Stage, str] = {"lobby": later("Open lobbies"), "playing": later("Running"), "over": later("Finished")}
_MORE: dict[Stage, str] = {
    "lobby": later("More lobbies"),
    "playing": later("More running"),
    "over": later("More finished"),
}


class Listed(Options):
    player: User | None = Field(None, description=later("Only this member's games"))
    of: Annotated[str | None, BUTTON_ONLY] = Field(None, pattern="^[1-8]?[0-9]{1,18}$")
    """The player's id, as a button carries it."""
    stage: Annotated[Stage | None, BUTTON_ONLY] = None
    before: Annotated[int | None, BUTTON_ONLY] = None


async def list_(call: Call, options: Listed) -> Message:
    player = options.player.id if options.player else int(options.of) if options.of else None
    stages, size = ([options.stage], _ON_A_PAGE) if options.stage else (list(_HEADINGS), _AT_FIRST)
    again = Press(command="game list", args={"of": str(player)} if player else {})
    pages = await asyncio.gather(*(visible_games.page(call, stage, player, options.before, size) for stage in stages))

    lines: list[str] = []
    finished: list[LoadedGame] = []
    buttons: list[Control] = []
    for stage, page in zip(stages, pages, strict=True):
        if page.games:
            lines += ["", bold(tr(_HEADINGS[stage]))]
        for placed in page.games:
            loaded = await _load(call, placed)
            lines.append(_entry(loaded) if loaded else tr("• Game {id} cannot be read. Tell the host.", id=placed.id))
            if loaded and loaded.game.status == "over":
                finished.append(loaded)
        if page.rest_before:
            buttons.append(Button(label=tr(_MORE[stage]), press=again.given(stage=stage, before=str(page.rest_before))))
    if options.stage:
        buttons.append(Button(label=tr("Back"), press=again))
    elif not pages[0].games and not player:
        buttons.insert(0, Button(label=tr("Start a game"), press=Press(command="pick-game"), style="primary"))
    replays = [_item(tr("Replay game {id}", id=each.id), each) for each in finished]
    reports = [_item(tr("Report of game {id}", id=each.id), each) for each in finished]
    controls = [
        *menus(tr("Replay a game…"), Press(command="replay"), "game", replays),
        *menus(tr("Get a game's report…"), Press(command="game export"), "game", reports),
        *buttons,
    ]
    text = "\n".join(lines[1:]) or _nothing(player, searched_all=not any(page.rest_before for page in pages))
    return Message(text=text, controls=controls, replace=True)


def _nothing(player: int | None, searched_all: bool) -> str:
    if not searched_all:
        return tr("I have found no game that you can see so far. There are older ones to look through.")
    if player:
        return tr("That player has no games to list in the channels that you can see.")
    return tr("There are no games to list in the channels that you can see.")


async def _load(call: Call, placed: Placed) -> LoadedGame | None:
    """One damaged game must not hide the others."""
    try:
        async with call.app.database.read() as sql:
            return await loading.by_id(sql, placed.id)
    except loading.Unreadable:
        return None


def _entry(loaded: LoadedGame) -> str:
    where = mark("channel", loaded.place.channel_id)
    return tr(
        "• Game {id} · {players} · {ruleset}\n{where} {state}",
        id=loaded.id,
        players=_players(loaded),
        ruleset=loaded.ruleset.title,
        where=where,
        state=_state(loaded),
    )


def _players(loaded: LoadedGame) -> str:
    """Names are used, since a phone shows an unknown user for a mention of somebody it has not met."""
    names = [_name(loaded, seat) for seat in sorted(loaded.game.seats)]
    if loaded.ruleset.referee is None and len(names) == 2:
        return tr("{first} v {second}", first=names[0], second=names[1])
    return commas(names)


def _name(loaded: LoadedGame, seat: int) -> str:
    return loaded.players[seat].name if seat in loaded.players else loaded.ruleset.seat_title(seat)


def _state(loaded: LoadedGame) -> str:
    game, ruleset = loaded.game, loaded.ruleset
    if game.outcome:
        return f"{_result(loaded)} · {moment(loaded.moved_at)}"
    if loaded.challenged:
        return tr("A seat is kept for {challenged}.", challenged=loaded.challenged.name)
    if game.status == "lobby":
        return tr("Every seat is taken.") if len(game.seats) >= ruleset.max_seats else tr("A seat is free.")
    score = "–".join(str(points) for _, points in sorted(ruleset.scores(game.state).items()))
    moved = tr("It is paused.") if game.paused else tr("The last move was {moment}.", moment=moment(loaded.moved_at))
    return tr("Score {score} · {moved}", score=score, moved=moved) if score else moved


def _result(loaded: LoadedGame) -> str:
    outcome = loaded.game.outcome
    return with_names(verdict(loaded.ruleset, outcome), lambda seat: _name(loaded, seat)) if outcome else ""


def _item(label: str, loaded: LoadedGame) -> Item:
    day = datetime.fromtimestamp(loaded.moved_at, UTC)
    return Item(label=label, value=str(loaded.id), note=f"{_players(loaded)} · {day:%Y-%m-%d}")


COMMANDS: list[Command[Any]] = [
    Command("game list", later("Open lobbies, running games and finished ones"), Listed, list_)
]
