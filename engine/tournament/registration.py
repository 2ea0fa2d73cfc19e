"""Joining and leaving."""

from engine.common.refusal import Refusal
from engine.tournament.results import settle
from engine.tournament.settings import MAX_PLAYERS
from engine.tournament.state import Entrant, Presence, Result, Tournament


def enter(tournament: Tournament, entrant: Entrant) -> None:
    """A late entry, or a return, is paired from the next round on and scores nothing for those missed."""
    presence = tournament.players.get(entrant)
    if tournament.status == "over":
        raise Refusal("This tournament is over.")
    if presence == "playing":
        raise Refusal("You have already joined.")
    if presence == "disqualified":
        raise Refusal("You were disqualified from this tournament.")
    if entrant in tournament.officiated:
        raise Refusal(
            "You cannot enter: as a judge of this tournament, you have seen a hidden roster or made a ruling."
        )
    if tournament.status == "playing" and not tournament.takes_late_entries:
        raise Refusal("This tournament has started, and takes no more late entries.")
    if len(tournament.active) >= MAX_PLAYERS:
        raise Refusal(f"This tournament is full, with {MAX_PLAYERS} players.")
    tournament.players[entrant] = "playing"


def leave(tournament: Tournament, entrant: Entrant, presence: Presence) -> None:
    """An unfinished game is forfeited. Finished ones stand."""
    if tournament.players.get(entrant) in (None, presence, "disqualified"):
        raise Refusal("That player is not in this tournament.")
    if tournament.status == "over" and presence == "dropped":
        raise Refusal("This tournament is over.")
    if tournament.status == "open" and presence == "dropped":
        del tournament.players[entrant]
        return
    tournament.players[entrant] = presence
    for match in tournament.unfinished:
        if entrant in match.players:
            settle(tournament, match, Result(winner=match.opponent(entrant), how="forfeit"))
