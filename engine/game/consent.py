"""What one player cannot do alone. It passes when the referee agrees, or else when everyone does."""

import json
from typing import Any

from engine.common.markup import player
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.game import lobby, undo
from engine.game.actions import Agree, Amend, Configure, Correct, End, Pause, Propose, Request, Undo
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame, Proposal
from engine.timing.agenda import Play
from engine.timing.events import Considered, Proposed


def propose(ruleset: AnyRuleset, game: AnyGame, play: Play[Any], action: Propose) -> Request | None:
    """Returns the wish if it can be carried out now. Asking for what another has asked for is agreeing."""
    wish, seat, pending = action.wish, action.seat, game.proposal
    if isinstance(wish, Correct) and ruleset.referee not in (None, seat):
        raise Refusal(f"Only this game's referee, {player(ruleset.referee or 0)}, can use /ref.")
    if pending and pending.wish == wish and seat not in pending.agreed:
        return agree(ruleset, game, play, Agree(seat=seat))
    why = undo.obstacle(game, wish.seat) if isinstance(wish, Undo) else ""
    if _decides_alone(ruleset, game, seat, wish):
        return wish
    if pending and pending.wish == wish:
        raise Refusal("You have already asked for that. It is waiting for an answer.")
    game.proposal = Proposal(id=game.played, wish=wish, agreed=[seat])
    play.emit(Proposed(seat=seat, wish=describe(wish) + (f" ({why})" if why else "")))
    return None


def agree(ruleset: AnyRuleset, game: AnyGame, play: Play[Any], action: Agree) -> Request | None:
    proposal = game.proposal
    if proposal is None or action.proposal not in (None, proposal.id):
        raise Refusal("That request is no longer open.")
    if action.yes and action.seat in proposal.agreed:
        raise Refusal("You have already agreed. It needs the others' answer.")
    play.emit(Considered(seat=action.seat, agreed=action.yes))
    proposal.agreed.append(action.seat)
    passed = action.yes and _carried(ruleset, game, proposal)
    if passed or not action.yes:
        game.proposal = None
    return proposal.wish if passed else None


def _carried(ruleset: AnyRuleset, game: AnyGame, proposal: Proposal) -> bool:
    if ruleset.referee in proposal.agreed:
        return True
    everyone_else = set(game.seats) - {ruleset.referee} <= set(proposal.agreed)
    if ruleset.referee is None:
        return everyone_else
    # Players cannot outvote their referee, only stop a running game without her. Anyone can walk into a lobby.
    return everyone_else and game.status == "playing" and isinstance(proposal.wish, Pause | End)


def _decides_alone(ruleset: AnyRuleset, game: AnyGame, seat: Seat, wish: Request) -> bool:
    if seat == ruleset.referee or ruleset.one_phone(game.state):
        return True
    if game.status == "lobby":
        return _free_in_lobby(ruleset, game, seat, wish)
    if isinstance(wish, Undo):
        return wish.seat == seat and not undo.obstacle(game, seat)
    return isinstance(wish, Correct) and ruleset.taken_on_trust(game.state, wish)


def _free_in_lobby(ruleset: AnyRuleset, game: AnyGame, seat: Seat, wish: Request) -> bool:
    """Terms bind both sides alike, and whoever dislikes them can leave. A correction can favour one side."""
    if isinstance(wish, End):
        return seat == game.opener and ruleset.referee not in game.seats
    if isinstance(wish, Configure):
        agreed = [name for name, setting in lobby.settings(ruleset, game).items() if setting.about.agreed]
        return not find(wish.setting, agreed)
    return not isinstance(wish, Correct)


def describe(wish: Request) -> str:
    match wish:
        case Undo():
            return f"take back the last move by {player(wish.seat)}"
        case Pause():
            return "pause the clocks"
        case End():
            return "call the game off"
        case Configure():
            return f"set {wish.setting} to {wish.value}"
        case Correct():
            return "correct the game: " + " · ".join(filter(None, [wish.what, wish.unit, wish.value]))
        case Amend():
            return f"take on these house rules: {json.dumps(wish.content, ensure_ascii=False)}"
