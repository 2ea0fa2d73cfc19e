"""Seating the practice opponent, and the guest who shares a player's phone."""

from bot.messages import GUEST, REFEREE, User
from bot.services.games import playing
from bot.services.games.change import Change
from bot.services.games.loaded_game import LoadedGame
from bot.services.transaction import Services
from engine.common.actions import Action, Configure, Enlist, Substitute
from engine.common.language import tr
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.game import lobby
from engine.parts.standing_orders import Practice

_ONE_PHONE = "one-phone"


async def seat_opponent(services: Services, change: Change, asker: User) -> None:
    """In a game with a referee it takes her seat, but only from the one who asks, who then becomes a player."""
    loaded = change.loaded
    ruleset, game = loaded.ruleset, loaded.game
    if loaded.tournament_id or game.status != "lobby":
        raise Refusal(tr("I can take a seat only in a lobby, and never in a tournament."))
    if obstacle := ruleset.opponent.obstacle(game.state):
        raise Refusal(obstacle)
    if game.practice_seat is not None:
        raise Refusal(tr("I have a seat already."))
    holder = loaded.players.get(ruleset.referee) if ruleset.referee is not None else None
    if holder and ruleset.referee is not None:
        if holder.id != asker.id:
            raise Refusal(
                tr(
                    "{holder} is the {seat_title}. Only they can hand me that seat.",
                    holder=holder.mention,
                    seat_title=ruleset.seat_title(ruleset.referee),
                )
            )
        loaded.players[ruleset.referee] = REFEREE
        handing_over = Substitute(seat=ruleset.referee, voluntary=True, practice=True)
        await playing.play(services, change, handing_over, change.seat(asker))
    else:
        await playing.play(services, change, change.seat(REFEREE))

    seat = loaded.game.practice_seat
    if seat is not None and not ruleset.rosters.units(loaded.game.state, seat):
        loaded.game.orders[seat].practice = Practice(own_force=True)
        await playing.play(services, change, *own_force(loaded))


def own_force(loaded: LoadedGame) -> list[Action]:
    """The opponent's units, to suit the party and the scenario as they now are."""
    seat = loaded.game.practice_seat
    practice = None if seat is None else loaded.game.orders[seat].practice
    return [_starter(loaded, seat)] if seat is not None and practice and practice.own_force else []


def check_playable(loaded: LoadedGame) -> None:
    if loaded.game.practice_seat is not None and (obstacle := loaded.ruleset.opponent.obstacle(loaded.game.state)):
        raise Refusal(obstacle)


def first_game(loaded: LoadedGame) -> list[Action]:
    """Those of a practice game's settings that nobody has chosen."""
    ruleset, state = loaded.ruleset, loaded.game.state
    now, usual = ruleset.settings(state).listed(), ruleset.settings(ruleset.new_state()).listed()
    unchosen = [name for name in ruleset.opponent.first_game if now[name].value == usual[name].value]
    return [Configure(setting=name, value=ruleset.opponent.first_game[name]) for name in unchosen]


async def seat_guest(services: Services, change: Change) -> None:
    loaded = change.loaded
    ruleset = loaded.ruleset
    if _ONE_PHONE not in lobby.settings(ruleset, loaded.game):
        raise Refusal(
            tr(
                "{ruleset} cannot be played on one phone. Its referee can act for others, with `player`.",
                ruleset=ruleset.title,
            )
        )
    join = change.seat(GUEST)
    actions: list[Action] = [join, Configure(setting=_ONE_PHONE, value="on")]
    actions += [Configure(setting=name, value=value) for name, value in ruleset.same_phone.items()]
    if ruleset.rosters.needed(loaded.game.state):
        actions.append(_starter(loaded, join.seat))
    await playing.play(services, change, *actions)


def _starter(loaded: LoadedGame, seat: Seat) -> Enlist:
    return Enlist(seat=seat, units=loaded.ruleset.rosters.starter(loaded.game.state, seat, None).units, replace=True)
