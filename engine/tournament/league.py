"""A league: everyone meets everyone once, in any order, by one deadline."""

from engine.common.language import tr
from engine.common.refusal import Refusal
from engine.tournament import results
from engine.tournament.state import Entrant, Match, Result, Tournament


def require_running(tournament: Tournament) -> None:
    if tournament.terms.format != "league":
        raise Refusal(
            tr("Only in a league do you choose whom to play. Here I pair the rounds: see /tournament status.")
        )
    if not tournament.rounds:
        raise Refusal(tr("This league has not started."))
    if not tournament.in_league:
        raise Refusal(tr("The league's games are over, and I pair the knockout: see /tournament status."))


def to_arrange(tournament: Tournament, entrant: Entrant) -> list[Match]:
    """This player's games that nobody has begun or reported."""
    unopened = (match for match in tournament.unfinished if match.unready and entrant in match.players)
    return [match for match in unopened if not (match.claim or match.referred)]


def ready(tournament: Tournament, match: Match, by: Entrant) -> None:
    _require_unbegun(match)
    if match.opponent(by) in tournament.guests:
        raise Refusal(tr("A guest needs no table. Play your game, and then use /tournament report with `against`."))
    if by not in match.unready:
        raise Refusal(tr("You have already asked. The table opens when your opponent is ready too."))
    match.unready.remove(by)


def put_off(match: Match) -> None:
    """The one who was asked declines for now, or the other withdraws."""
    _require_unbegun(match)
    if match.invited is None:
        raise Refusal(tr("Nobody is waiting for an answer about that game."))
    match.unready = list(match.players)


def _require_unbegun(match: Match) -> None:
    if match.result:
        raise Refusal(tr(results.MET_ALREADY))
    if not match.unready:
        raise Refusal(
            tr("You two already have a table, and in a league each pair meets once. /tournament status links it.")
        )
    if match.claim:
        raise Refusal(tr("That game has been reported, and awaits confirmation. In a league each pair meets once."))
    if match.referred:
        raise Refusal(tr("That game is with the judges, who can rule on it or, after the deadline, give it more time."))


def behind(tournament: Tournament) -> list[Entrant]:
    """Those who have yet to begin, or to ask for, more than half of their games."""

    def left(entrant: Entrant) -> int:
        return sum(entrant in match.unready for match in to_arrange(tournament, entrant))

    return [entrant for entrant in tournament.active if 2 * left(entrant) > len(tournament.matches_of(entrant))]


def close_unplayed(tournament: Tournament, match: Match) -> None:
    """The deadline has come for a game that was never begun."""
    if tournament.terms_of(match.round).unplayed == "judge":
        results.refer(match, "overran")
    else:
        write_off(tournament, match)


def write_off(tournament: Tournament, match: Match) -> None:
    results.settle(tournament, match, Result(winner=None, how="unplayed"))


def overdue(tournament: Tournament) -> list[Match]:
    """The games that never had a table, and went to the judges at the deadline."""
    unreported = (match for match in tournament.unfinished if not match.claim)
    return [match for match in unreported if match.unready and match.referred == "overran"]


def hand_over(tournament: Tournament, entrant: Entrant) -> None:
    """A substitute has agreed to no game yet, and gets back those that a drop forfeited before they began."""
    for match in (match for match in tournament.matches_of(entrant) if match.unready):
        if entrant not in match.unready:
            match.unready = list(match.players)
        if match.result and match.result.how == "forfeit" and match.opponent(entrant) in tournament.active:
            match.result = None
