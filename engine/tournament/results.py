"""Results: played, reported and confirmed, or ruled by a judge."""

from engine.common.refusal import Refusal
from engine.tournament import rounds
from engine.tournament.state import Claim, Entrant, Match, Result, Tournament


def settle(tournament: Tournament, match: Match, result: Result) -> None:
    """A knockout game that ends level goes to the higher seed."""
    if result.drawn and tournament.is_knockout(match):
        result = result.model_copy(update={"winner": match.players[0], "drawn": False})
    match.result, match.claim, match.referred = result, None, ""


def report(tournament: Tournament, match: Match, by: Entrant, result: Result) -> None:
    """Reporting what the opponent has reported confirms it. Reporting otherwise disputes it."""
    _require_open(match, by)
    _refuse_draw(tournament, match, result)
    claim = match.claim
    if claim is None or claim.by == by:
        if claim and claim.result == result:
            raise Refusal("You have already reported that. It is waiting for your opponent.")
        match.claim = Claim(id=tournament.fresh_id(), by=by, result=result)
    elif (claim.result.winner, claim.result.drawn) != (result.winner, result.drawn):
        refer(match, "the two reports differ")
    elif claim.result.vp and result.vp and claim.result.vp != result.vp:
        refer(match, "the two reports give different victory points")
    elif result.vp and not claim.result.vp:
        match.claim = Claim(id=tournament.fresh_id(), by=by, result=result)  # Nobody has agreed to these points.
    else:
        settle(tournament, match, claim.result)


def answer(tournament: Tournament, match: Match, by: Entrant, claim_id: int, agreed: bool) -> None:
    _require_open(match, by)
    if match.claim is None or match.claim.id != claim_id:
        raise Refusal("That report is no longer open.")
    if match.claim.by == by:
        raise Refusal("That is your own report. It is for your opponent to answer.")
    if agreed:
        settle(tournament, match, match.claim.result)
    else:
        refer(match, "the reported result is disputed")


def refer(match: Match, why: str) -> None:
    match.claim, match.referred = None, why


def overrule(tournament: Tournament, match: Match, result: Result) -> None:
    """Pairings already made stand, except in a knockout, where the right player takes the place."""
    if len(match.players) < 2:
        raise Refusal("That is a bye, so it has no result to correct.")
    _refuse_draw(tournament, match, result)
    changed = match.result is not None and match.result.winner != result.winner
    settle(tournament, match, result)
    if changed and tournament.is_knockout(match) and match.round < len(tournament.rounds):
        index = (match.table - 1) // 2
        players = rounds.advancing(tournament, tournament.rounds[match.round - 1])[index]
        del tournament.rounds[match.round + 1 :]
        tournament.rounds[-1].matches[index] = rounds.new_match(tournament, match.round + 1, index + 1, players)


def _require_open(match: Match, by: Entrant) -> None:
    if by not in match.players:
        raise Refusal("Only this game's two players, or a judge, can report it.")
    if match.result:
        raise Refusal("That game already has its result. A judge can correct it.")


def _refuse_draw(tournament: Tournament, match: Match, result: Result) -> None:
    if result.drawn and tournament.is_knockout(match):
        raise Refusal("A knockout game cannot end in a draw. If it ended level, the higher seed wins.")
