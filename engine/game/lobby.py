"""Actions that set a game up."""

from typing import Any

from engine.common.actions import CarryOn, Configure, Deed, Dismiss, Enlist, Join, Leave, Start
from engine.common.language import later, listing, tr
from engine.common.markup import player
from engine.common.names import match
from engine.common.refusal import Refusal
from engine.common.settings import Setting
from engine.common.stored import Seat
from engine.game import snapshot
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame
from engine.parts.standing_orders import Orders, Practice
from engine.timing.agenda import Play
from engine.timing.dice import commitment
from engine.timing.events import Configured, Enlisted, Left, Outcome, Seated, Started


def free_seat(ruleset: AnyRuleset, game: AnyGame) -> int:
    if game.status != "playing" or not ruleset.campaigns.carries_on:
        _require_lobby(game, later("Nobody can join: the game has started."))
    for seat in range(ruleset.max_seats):
        if seat not in game.seats:
            return seat
    raise Refusal(
        tr("All {max_seats} seats are taken. Open another game in a thread or channel.", max_seats=ruleset.max_seats)
    )


def join(ruleset: AnyRuleset, game: AnyGame, play: Play[Any], action: Join) -> None:
    if action.seat not in range(free_seat(ruleset, game), ruleset.max_seats) or action.seat in game.seats:
        raise Refusal(tr("That seat is not free."))
    game.seats = sorted([*game.seats, action.seat])
    game.checkpoints = {}
    note_occupant(game, action.seat, action.practice)
    play.emit(Seated(seat=action.seat))


def note_occupant(game: AnyGame, seat: Seat, practice: bool) -> None:
    """Record whether a person or the practice opponent has just taken this seat."""
    if practice:
        game.practice_seat = seat
        orders = game.orders.setdefault(seat, Orders())
        orders.practice = orders.practice or Practice()
    elif game.practice_seat == seat:
        game.practice_seat = None


def leave(ruleset: AnyRuleset, game: AnyGame, play: Play[Any], action: Leave) -> None:
    _require_lobby(game, later("Use /game concede; you cannot simply leave: the game has started."))
    _require_no_check(game)
    for unit in ruleset.rosters.units(game.state, action.seat):
        ruleset.rosters.dismiss(game.state, unit)
    game.seats.remove(action.seat)
    game.orders.pop(action.seat, None)
    play.emit(Left(seat=action.seat))
    if all(seat == game.practice_seat for seat in game.seats):
        play.finish(Outcome(winners=[], cause="everyone-left", played_out=False))
        return
    if game.opener not in game.seats:
        game.opener = game.seats[0]
    _withdraw_consent(ruleset, game, play)


def _withdraw_consent(ruleset: AnyRuleset, game: AnyGame, play: Play[Any]) -> None:
    """Whoever takes a seat next is not bound by what its last player agreed to."""
    game.proposal = None
    game.next_proposals = []
    current = settings(ruleset, game)
    for name, default in ruleset.settings(ruleset.new_state()).listed().items():
        if default.about.agreed and current[name].value != default.value:
            configure(ruleset, game, play, Configure(setting=name, value=default.value))


def enlist(ruleset: AnyRuleset, game: AnyGame, play: Play[Any], action: Enlist) -> None:
    replaced = ruleset.rosters.units(game.state, action.seat) if action.replace else []
    if game.status == "playing" and not replaced:
        ruleset.campaigns.enlist_late(play, action.seat, action.units)
        game.checkpoints = {}
        return
    _require_lobby(game, later("Rosters are locked: the game has started."))
    _require_no_check(game)
    for unit in replaced:
        if unit in ruleset.campaigns.carried(game.state):
            raise Refusal(
                tr(
                    "That would replace {unit}, who came through the last battle. /roster remove her first.",
                    unit=ruleset.views.shown(unit),
                )
            )
        ruleset.rosters.dismiss(game.state, unit)
    ruleset.rosters.enlist(game.state, action.seat, action.units)
    play.emit(Enlisted(seat=action.seat, units=ruleset.rosters.visible_units(game.state, action.seat, viewer=None)))


def dismiss(ruleset: AnyRuleset, game: AnyGame, play: Play[Any], action: Dismiss) -> None:
    _require_lobby(game, later("Rosters are locked: the game has started."))
    _require_no_check(game)
    mine = ruleset.rosters.units(game.state, action.seat)
    unit = match(action.unit, mine, tr("unit of yours"), ruleset.lookups.other_names, ruleset.views.shown)
    ruleset.rosters.dismiss(game.state, unit)
    play.emit(Enlisted(seat=action.seat, units=ruleset.rosters.visible_units(game.state, action.seat, viewer=None)))


def carry_on(ruleset: AnyRuleset, game: AnyGame, play: Play[Any], action: CarryOn) -> None:
    _require_lobby(game, later("Nothing can be carried in: the game has started."))
    ruleset.campaigns.carry_on(play, action.record)


def settings(ruleset: AnyRuleset, game: AnyGame) -> dict[str, Setting]:
    return game.clock.listed() | ruleset.settings(game.state).listed()


def same_terms(ruleset: AnyRuleset, earlier: AnyGame) -> list[Configure]:
    """List the changes that give a new lobby an earlier game's settings."""
    usual = settings(ruleset, snapshot.new_game(ruleset, ""))
    return [
        Configure(setting=name, value=setting.value)
        for name, setting in settings(ruleset, earlier).items()
        if name != "pace" and setting.value != usual[name].value
    ]


def configure(ruleset: AnyRuleset, game: AnyGame, play: Play[Any], action: Configure) -> None:
    owners = {name: owner for owner in (game.clock, ruleset.settings(game.state)) for name in owner.described()}
    name = match(action.setting, owners, tr("{ruleset} setting", ruleset=ruleset.title))
    old = owners[name].setting(name)
    if old.about.lobby_only and game.status != "lobby":
        raise Refusal(tr("The {name} setting is fixed: the game has started.", name=old.label))
    owners[name].change(name, action.value)
    new = owners[name].setting(name)
    play.emit(Configured(setting=name, to=new.raw, rule=new.about.rule))
    if implied := new.about.implies.get(new.value):
        configure(ruleset, game, play, Configure(setting=implied[0], value=implied[1]))


def start(ruleset: AnyRuleset, game: AnyGame, play: Play[Any], action: Start) -> None:
    _require_lobby(game, later("There is nothing to start: the game has started."))
    _require_no_check(game)
    if game.proposal and isinstance(game.proposal.wish, Deed):
        raise Refusal(tr("A player's request is waiting. Press Agree or Refuse first."))
    play.emit(Started(commitment=commitment(game.dice.seed)))
    ruleset.begin(play, game.seats, action.first)
    game.status = "playing"


def _require_lobby(game: AnyGame, refusal: str) -> None:
    if game.status != "lobby":
        raise Refusal(tr(refusal))


def _require_no_check(game: AnyGame) -> None:
    if game.prompt:
        raise Refusal(tr("A check is open, and is waiting for {waiting}.", waiting=listing(map(player, game.waiting))))
