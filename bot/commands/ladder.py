"""/ladder: a server's players by rating, and one player's record."""

from collections import Counter, defaultdict
from typing import Annotated, Any

from pydantic import Field

from bot.commands.framework import BUTTON_ONLY, Call, Command, Options
from bot.commands.paging import paged
from bot.messages import Button, File, Item, Menu, Message, Press, User, moment
from bot.services.ladder import keeping, rating, rating_picture
from bot.services.workers import pool
from bot.store.queries.ladder import Played, Rating
from engine.common.language import later, tr
from engine.common.markup import bold

_PAGE, _RIVALS, _LATEST = 15, 8, 3
_HOW = later("Tournament games are rated, and so is any other after /game settings setting:rated value:on.")
_LADDER = Press(command="ladder")


class Whose(Options):
    player: User | None = Field(None, description=later("Whose record to show"))
    page: Annotated[int, Field(ge=1), BUTTON_ONLY] = 1
    of: Annotated[str | None, Field(pattern=r"^[0-9]{1,19}$"), BUTTON_ONLY] = None
    """The id of the player who was picked from the menu."""


class LadderAnswer(Message):
    ladder: list[str]
    """Everyone's name, best first, for scripts to read."""


async def ladder(call: Call, options: Whose) -> LadderAnswer:
    user_id = options.player.id if options.player else int(options.of) if options.of else None
    ranked, played = await keeping.read(call.app, call.place.guild_id, user_id)
    if played:
        message = await _record(ranked, played, user_id)
    elif options.player:
        unrated = tr("{player} has no rated result in this server yet.", player=options.player.mention)
        message = Message(text=f"{unrated}\n{tr(_HOW)}")
    elif ranked:
        message = _table(ranked, options.page, call.user)
    else:
        message = Message(text="\n".join([tr("Nobody has a rated result in this server yet."), tr(_HOW)]))
    return LadderAnswer(**dict(message) | {"replace": True}, ladder=[each.name for each in ranked])


def _table(ranked: list[Rating], page: int, viewer: User) -> Message:
    names, places = _names(ranked), list(enumerate(ranked, 1))
    shown, pages, controls = paged(_LADDER, places, page, _PAGE)

    def line(place: int, each: Rating) -> str:
        return f"{bold(str(place))} {names[each.user_id]} · {bold(str(rating.points(each)))} · {_tally(each)}"

    lines = [tr("**Ladder** · rating · won–drawn–lost") + pages, *(line(*row) for row in shown)]
    lines += [tr("You: {line}", line=line(*row)) for row in places if row[1].user_id == viewer.id and row not in shown]
    items = [Item(label=f"{place}. {names[each.user_id]}", value=str(each.user_id)) for place, each in shown]
    menu = Menu(placeholder=tr("A player's record…"), press=_LADDER, field="of", items=items)
    return Message(text="\n".join(lines), controls=[*controls, menu])


async def _record(ranked: list[Rating], played: list[Played], user_id: int | None) -> Message:
    names = _names(ranked)
    place, own = next(row for row in enumerate(ranked, 1) if row[1].user_id == user_id)
    against: dict[int, Counter[bool | None]] = defaultdict(Counter)
    for each in played:
        against[each.opponent][each.won] += 1
    rivals = sorted(against, key=lambda opponent: -against[opponent].total())[:_RIVALS]
    lines = [
        tr(
            "**{name}** is number {place} of {ranked}, rated **{points}**.",
            name=names[own.user_id],
            place=place,
            ranked=len(ranked),
            points=str(rating.points(own)),
        ),
        tr("Won {wins}, drawn {draws}, lost {losses}.", wins=own.wins, draws=own.draws, losses=own.losses),
        tr("**Head to head** · won–drawn–lost"),
        *(f"{names[each]} · {against[each][True]}–{against[each][None]}–{against[each][False]}" for each in rivals),
    ]
    if len(against) > _RIVALS:
        lines.append(
            tr("These are the {rivals} most played of {against} opponents.", rivals=_RIVALS, against=len(against))
        )
    lines += [bold(tr("Latest")), *(_told(each, names[each.opponent]) for each in reversed(played[-_LATEST:]))]
    points = [rating.START, *(each.rating for each in played if each.rating is not None)]
    drawn = await pool.run(pool.PICTURE, rating_picture.draw, points, played[0].at, played[-1].at)
    back = Button(label=tr("Ladder"), press=_LADDER.given(page=str((place - 1) // _PAGE + 1)))
    files = [File(name="rating.png", content=drawn.png, alt=drawn.alt)]
    return Message(text="\n".join(lines), files=files, controls=[back])


def _told(played: Played, opponent: str) -> str:
    when = moment(played.at)
    if played.won is None:
        return tr("Drew with {opponent} {when}.", opponent=opponent, when=when)
    return (
        tr("Beat {opponent} {when}.", opponent=opponent, when=when)
        if played.won
        else tr("Lost to {opponent} {when}.", opponent=opponent, when=when)
    )


def _tally(each: Rating) -> str:
    return f"{each.wins}–{each.draws}–{each.losses}"


def _names(ranked: list[Rating]) -> dict[int, str]:
    """Namesakes are told apart by the ends of their ids, which stay the same as they move up and down."""
    sharing = Counter(each.name.casefold() for each in ranked)
    return {
        each.user_id: each.name if sharing[each.name.casefold()] == 1 else f"{each.name} #{each.user_id % 10_000:04}"
        for each in ranked
    }


COMMANDS: list[Command[Any]] = [
    Command("ladder", later("This server's ratings, or one player's record"), Whose, ladder)
]
