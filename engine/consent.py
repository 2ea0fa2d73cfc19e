"""What one player cannot do alone. It passes when the referee agrees, or else when everyone does."""

from typing import Any

from engine import undo
from engine.actions import Agree, Configure, Correct, End, Pause, Propose, Undo, Wish
from engine.agenda import Play
from engine.events import Considered, Proposed
from engine.game import AnyGame, Proposal
from engine.refusal import Refusal
from engine.ruleset import AnyRuleset
from engine.text import player


def propose(ruleset: AnyRuleset, game: AnyGame, play: Play[Any], action: Propose) -> Wish | None:
    """Returns the wish if it can be carried out now. Asking for what another has asked for is agreeing."""
    wish, seat, pending = action.wish, action.seat, game.proposal
    if isinstance(wish, Correct) and ruleset.referee not in (None, seat):
        raise Refusal(f"Only this game's referee, {player(ruleset.referee or 0)}, can use /ref.")
    if pending and pending.wish == wish and seat not in pending.agreed:
        return agree(ruleset, game, play, Agree(seat=seat))
    why = undo.obstacle(game, wish.seat) if isinstance(wish, Undo) else ""
    free = isinstance(wish, Undo) and wish.seat == seat and not why
    if free or seat == ruleset.referee or game.status == "lobby":
        return wish
    if pending and pending.wish == wish:
        raise Refusal("You have already asked for that. It is waiting for an answer.")
    game.proposal = Proposal(id=game.played, wish=wish, agreed=[seat])
    play.emit(Proposed(seat=seat, wish=describe(wish) + (f" ({why})" if why else "")))
    return None


def agree(ruleset: AnyRuleset, game: AnyGame, play: Play[Any], action: Agree) -> Wish | None:
    proposal = game.proposal
    if proposal is None or action.proposal not in (None, proposal.id):
        raise Refusal("That request is no longer open.")
    if action.yes and action.seat in proposal.agreed:
        raise Refusal("You have already agreed. It needs the others' answer.")
    play.emit(Considered(seat=action.seat, agreed=action.yes))
    proposal.agreed.append(action.seat)
    passed = action.yes and (
        action.seat == ruleset.referee or set(game.seats) - {ruleset.referee} <= set(proposal.agreed)
    )
    # Players cannot outvote their referee on a move or a setting, only stop the game without her.
    passed &= ruleset.referee in (None, action.seat) or isinstance(proposal.wish, Pause | End)
    if passed or not action.yes:
        game.proposal = None
    return proposal.wish if passed else None


def describe(wish: Wish) -> str:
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
