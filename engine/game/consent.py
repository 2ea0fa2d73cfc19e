"""Some requests need consent. One passes when the referee agrees or, with no referee, when everyone does."""

from typing import Any

from engine.common.actions import Agree, Configure, Correct, Deed, End, Pause, Propose, Request, Undo
from engine.common.language import keyword, tr
from engine.common.markup import player
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.game import lobby, undo
from engine.game.ruleset import AnyRuleset
from engine.game.state import AnyGame, Proposal
from engine.timing.agenda import Play
from engine.timing.events import Considered, Proposed

_MOST_WAITING = 3


def propose(ruleset: AnyRuleset, game: AnyGame, play: Play[Any], action: Propose) -> Request | None:
    """Return the request if it can be carried out now. Asking for what another has asked for counts as agreeing."""
    requested, seat, pending = action.wish, action.seat, game.proposal
    if isinstance(requested, Correct) and ruleset.referee not in (None, seat):
        raise Refusal(tr("Only this game's referee, {player}, can use /ref.", player=player(ruleset.referee or 0)))
    if pending and pending.wish == requested and seat not in pending.agreed:
        return agree(ruleset, game, play, Agree(seat=seat))
    obstacle = undo.obstacle(game, requested.seat) if isinstance(requested, Undo) else None
    if _decides_alone(ruleset, game, seat, requested):
        return requested
    if requested in [each.wish for each in filter(None, [pending, *game.next_proposals])]:
        raise Refusal(tr("You have already asked for that. It is waiting for an answer."))
    proposal = Proposal(id=game.played, wish=requested, agreed=[seat])
    if pending is None or not (isinstance(pending.wish, Deed) or isinstance(requested, Deed)):
        game.proposal = proposal
    elif sum(seat in each.agreed for each in game.next_proposals) < _MOST_WAITING:
        game.next_proposals.append(proposal)
    else:
        raise Refusal(tr("Several of your requests are still waiting for an answer."))
    play.emit(Proposed(seat=seat, request=requested.model_dump(mode="json"), obstacle=obstacle))
    return None


def agree(ruleset: AnyRuleset, game: AnyGame, play: Play[Any], action: Agree) -> Request | None:
    proposal = game.proposal
    if proposal is None or action.proposal not in (None, proposal.id):
        raise Refusal(tr("That request is no longer open."))
    if action.yes and action.seat in proposal.agreed:
        raise Refusal(tr("You have already agreed. It needs the others' answer."))
    play.emit(Considered(seat=action.seat, agreed=action.yes))
    proposal.agreed.append(action.seat)
    passed = action.yes and _carried(ruleset, game, proposal)
    if passed or not action.yes:
        game.proposal = None
    return proposal.wish if passed else None


def take_up_next(game: AnyGame) -> None:
    if game.proposal is None and game.next_proposals:
        game.proposal = game.next_proposals.pop(0)


def _carried(ruleset: AnyRuleset, game: AnyGame, proposal: Proposal) -> bool:
    if ruleset.referee in proposal.agreed:
        return True
    everyone_else = set(game.seats) - {ruleset.referee} <= set(proposal.agreed)
    if ruleset.referee is None:
        return everyone_else
    # Players cannot outvote their referee, only stop a running game without her. Anyone can walk into a lobby.
    return everyone_else and game.status == "playing" and isinstance(proposal.wish, Pause | End)


def _decides_alone(ruleset: AnyRuleset, game: AnyGame, seat: Seat, requested: Request) -> bool:
    if seat == ruleset.referee or ruleset.one_phone(game.state):
        return True
    if isinstance(requested, Deed):
        return not ruleset.campaigns.needs_consent(requested)
    if game.status == "lobby":
        return _free_in_lobby(ruleset, game, seat, requested)
    if isinstance(requested, Undo):
        return requested.seat == seat and not undo.obstacle(game, seat)
    return isinstance(requested, Correct) and ruleset.corrections.taken_on_trust(game.state, requested)


def _free_in_lobby(ruleset: AnyRuleset, game: AnyGame, seat: Seat, requested: Request) -> bool:
    """Say whether a request in the lobby needs no consent.

    Most settings need none, since they bind both sides and anyone may leave. A correction can favour one side.
    """
    if isinstance(requested, End):
        return seat == game.opener and ruleset.referee not in game.seats
    if isinstance(requested, Configure):
        agreed = [name for name, setting in lobby.settings(ruleset, game).items() if setting.about.agreed]
        return not find(requested.setting, agreed, shown=keyword)
    return not isinstance(requested, Correct)
