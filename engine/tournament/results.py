"""Results: played, reported and confirmed, or ruled by a judge."""

from engine.common.language import later, tr
from engine.common.refusal import Refusal
from engine.tournament.state import Claim, Entrant, Match, Referral, Result, Tournament

MET_ALREADY = later("That game already has its result, and in a league each pair meets once. A judge can correct it.")


def settle(tournament: Tournament, match: Match, result: Result) -> None:
    """A knockout game that ends level goes to the higher seed."""
    if result.drawn and tournament.is_knockout(match):
        higher_seed = min(match.players, key=tournament.seeds.index)
        result = result.model_copy(update={"winner": higher_seed, "drawn": False})
    match.result, match.claim, match.referred = result, None, None


def report(tournament: Tournament, match: Match, by: Entrant, result: Result) -> None:
    """Reporting what the opponent has reported confirms it. Reporting otherwise disputes it."""
    if match.result and by in match.players and tournament.stage(match.round).league:
        raise Refusal(tr(MET_ALREADY))
    _require_open(match, by)
    _refuse_draw(tournament, match, result)
    claim = match.claim
    if match.opponent(by) in tournament.guests:
        settle(tournament, match, result)  # A guest is not here to confirm it.
    elif claim is None or claim.by == by:
        if claim and claim.result == result:
            raise Refusal(tr("You have already reported that. It is waiting for your opponent."))
        match.claim = Claim(id=tournament.fresh_id(), by=by, result=result)
    elif (claim.result.winner, claim.result.drawn) != (result.winner, result.drawn):
        refer(match, "reports-differ")
    elif claim.result.vp and result.vp and claim.result.vp != result.vp:
        refer(match, "vp-differ")
    elif result.vp and not claim.result.vp:
        match.claim = Claim(id=tournament.fresh_id(), by=by, result=result)  # Nobody has agreed to these points.
    else:
        settle(tournament, match, claim.result)


def answer(tournament: Tournament, match: Match, by: Entrant, claim_id: int, agreed: bool) -> None:
    _require_open(match, by)
    if match.claim is None or match.claim.id != claim_id:
        raise Refusal(tr("That report is no longer open."))
    if match.claim.by == by:
        raise Refusal(tr("That is your own report. It is for your opponent to answer."))
    if agreed:
        settle(tournament, match, match.claim.result)
    else:
        refer(match, "disputed")


def refer(match: Match, why: Referral) -> None:
    match.claim, match.referred = None, why


def overrule(tournament: Tournament, match: Match, result: Result) -> None:
    """What follows for later rounds is `pairing_again`'s business."""
    if len(match.players) < 2:
        raise Refusal(tr("That is a bye, so it has no result to correct."))
    _refuse_draw(tournament, match, result)
    settle(tournament, match, result)


def _require_open(match: Match, by: Entrant) -> None:
    if by not in match.players:
        raise Refusal(tr("Only this game's two players, or a judge, can report it."))
    if match.result:
        raise Refusal(tr("That game already has its result. A judge can correct it."))


def _refuse_draw(tournament: Tournament, match: Match, result: Result) -> None:
    if result.drawn and tournament.is_knockout(match):
        raise Refusal(tr("A knockout game cannot end in a draw. If it ended level, the higher seed wins."))
