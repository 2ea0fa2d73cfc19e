"""A player's plans, in private: making, seeing, resuming and withdrawing them."""

import zlib
from itertools import accumulate
from typing import Any

from bot.commands.declaration_options import Declare, as_args
from bot.commands.framework import Call, Command, Options, RefusalWithWayOut, done
from bot.messages import Button, Control, Item, Message, menus
from bot.services.games import playing
from bot.services.games.loaded_game import LoadedGame
from bot.services.workers import thinking
from engine.common.language import later, tr
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.orders import plans, wording
from engine.orders.editing import orders_of
from engine.parts.standing_orders import Done, Order, Queued, Suspended

_ALL = "all"
_ROOM = 700
"""The characters that a list may take, so that the question under it still fits in the message."""


class Plan(Declare):
    careful: bool = False
    afterwards: bool = False


async def plan(call: Call, options: Plan) -> Message:
    async with call.changing_game(at_any_prompt=True) as change:
        loaded, seat = change.loaded, call.seat(change.loaded)
        wanted = options.plan().model_copy(update={"careful": options.careful})
        with thinking.briefly():
            warning = plans.enqueue(loaded.ruleset, loaded.game, seat, wanted, options.afterwards)
        await playing.play(call.app, change)
    played_at_once = change.run is not None and bool(change.run.played)
    return _overview(
        loaded, seat, tr("It was due, so I have played it.") if played_at_once else tr("Planned."), warning
    )


async def resume(call: Call, options: Options) -> Message:
    async with call.changing_game() as change:
        loaded, seat = change.loaded, call.seat(change.loaded)
        _check_playing(loaded)
        plans.resume(loaded.ruleset, loaded.game, seat)
        await playing.play(call.app, change)
    return _overview(loaded, seat, tr("Your plans are on again."))


class Withdraw(Options):
    plan: str | None = None


async def withdraw(call: Call, options: Withdraw) -> Message:
    if options.plan is None:
        loaded = await call.load_game()
        return _overview(loaded, call.seat(loaded))
    async with call.changing_game(at_any_prompt=True) as change:
        loaded, seat = change.loaded, call.seat(change.loaded)
        _check_playing(loaded)
        orders, keys = orders_of(loaded.game, seat), _keys(loaded, seat)
        if options.plan != _ALL and options.plan not in keys:
            raise Refusal(tr("Your plans have changed since that menu. Press Plan ahead for a fresh one."))
        orders.queue = [each for each, key in zip(orders.queue, keys, strict=True) if options.plan not in (_ALL, key)]
        await playing.play(call.app, change)
    return _overview(loaded, seat, tr("Withdrawn."))


def _check_playing(loaded: LoadedGame) -> None:
    if loaded.game.status != "playing":
        raise Refusal(tr("That game is over.") if loaded.game.status == "over" else tr("That game has not started."))


def listed(loaded: LoadedGame, seat: Seat, whole: bool = False) -> tuple[list[str], list[Control]]:
    """Return a line for each of a seat's plans, and the controls that manage them.

    Unless they have the `whole` message, plans that need several menus are a tap away, since it has only five rows.
    """
    queue = orders_of(loaded.game, seat).queue
    if not queue:
        return [], []
    lines = [
        tr("**Your plans**, which only you can see:"),
        *_shortened([f"• {each}" for each in wording.plans(queue, loaded.ruleset.views.shown)]),
    ]
    items = [
        Item(label=wording.plan(each, loaded.ruleset.views.shown), value=key)
        for each, key in zip(queue, _keys(loaded, seat), strict=True)
    ]
    items = [Item(label=tr("All of them"), value=_ALL), *items] if len(items) > 1 else items
    controls = menus(tr("Withdraw…"), loaded.press("withdraw"), "plan", items)
    if len(controls) > 1 and not whole:
        controls = [Button(label=tr("Withdraw…"), press=loaded.press("withdraw"))]
    if any(each.suspended for each in queue):
        controls.append(Button(label=tr("Resume my plans"), press=loaded.answer("resume-plans"), style="success"))
    return lines, controls


def since_last_move(loaded: LoadedGame, seat: Seat, planning: bool = False) -> list[str]:
    """Say what was done for a player, and which of her orders stopped, since she last moved in person."""
    orders = loaded.game.orders.get(seat)
    if orders is None:
        return []
    # The notice of a suspension sends her to Plan ahead, which is no use once she is there or has dealt with it.
    to_resume = not planning and any(each.suspended for each in orders.queue)
    notices = [each for each in orders.notices if to_resume or not isinstance(each, Suspended)]
    return [
        *filter(None, [wording.done(orders.done, loaded.ruleset.views.shown)]),
        *_shortened(wording.notices(loaded.ruleset, notices)),
    ]


def _shortened(lines: list[str]) -> list[str]:
    fitting = max(1, sum(length <= _ROOM for length in accumulate(map(len, lines))))
    return lines if fitting >= len(lines) else [*lines[:fitting], tr("There are {n} in all.", n=len(lines))]


def note_caught_up(loaded: LoadedGame, seat: Seat) -> None:
    if orders := loaded.game.orders.get(seat):
        orders.done, orders.notices = Done(), []


async def offering_to_queue(call: Call, options: Declare, refusal: Refusal) -> Refusal:
    """Add the Queue it button to the refusal of a declaration that came too early."""
    loaded = call.loaded
    seat = loaded.seat_of(call.user.id) if loaded else None
    if loaded is None or seat is None or options.player:
        return refusal
    if not await thinking.think(
        loaded.large, plans.comes_early, loaded.game, loaded.ruleset, seat, options.declaration()
    ):
        return refusal
    return RefusalWithWayOut(
        refusal, Button(label=tr("Queue it"), press=loaded.press("plan", **as_args(options)), style="success")
    )


def _overview(loaded: LoadedGame, seat: Seat, *news: str) -> Message:
    lines, controls = listed(loaded, seat, whole=True)
    another = [Button(label=tr("Plan ahead"), press=loaded.press("guide", queued="True"), style="primary")]
    controls.sort(key=lambda control: not isinstance(control, Button))
    text = "\n".join(filter(None, [*news, *lines])) or tr("You have no plans.")
    return done(text, *(another if loaded.game.status == "playing" else []), *controls)


def fingerprint(entry: Order | Queued) -> str:
    """Sum up an order or a plan, so that an old menu cannot remove the wrong one."""
    return f"{zlib.crc32(entry.model_dump_json().encode()):08x}"


def _keys(loaded: LoadedGame, seat: Seat) -> list[str]:
    return [f"{place}:{fingerprint(each)}" for place, each in enumerate(orders_of(loaded.game, seat).queue)]


COMMANDS: list[Command[Any]] = [
    Command("plan", later("Queue a declaration"), Plan, plan, slash=False),
    Command("resume-plans", later("Resume suspended plans"), Options, resume, slash=False),
    Command("withdraw", later("Withdraw a plan"), Withdraw, withdraw, slash=False),
]
