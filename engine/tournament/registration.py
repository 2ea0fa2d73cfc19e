"""Joining, checking in and leaving."""

from engine.common.language import tr
from engine.common.refusal import Refusal
from engine.tournament.results import settle
from engine.tournament.settings import MAX_PLAYERS
from engine.tournament.state import Entrant, Match, Presence, Result, Tournament


def enter(tournament: Tournament, entrant: Entrant) -> None:
    """A late entry, or a return, is paired from the next round on and scores nothing for those missed."""
    _require_free(tournament, entrant, None)
    if tournament.status == "playing" and not tournament.takes_late_entries:
        raise Refusal(tr("This tournament has started, and takes no more late entries."))
    _seat(tournament, entrant)


def add(tournament: Tournament, entrant: Entrant, name: str) -> None:
    """An entry by a judge, which needs no `late-entry`."""
    _require_free(tournament, entrant, name)
    if tournament.status == "playing" and (tournament.terms.format != "swiss" or tournament.seeds):
        raise Refusal(tr("Once under way, only Swiss rounds take new players. `replaces` hands over an entry."))
    _seat(tournament, entrant)


def _require_free(tournament: Tournament, entrant: Entrant, name: str | None) -> None:
    """Without a name, the refusal speaks to the entrant."""
    presence = tournament.players.get(entrant)
    if tournament.status == "over":
        raise Refusal(tr("This tournament is over."))
    if presence == "playing":
        raise Refusal(
            tr("{name} is already in this tournament.", name=name)
            if name
            else tr("You are already in this tournament.")
        )
    if presence == "disqualified":
        raise Refusal(
            tr("{name} is disqualified from this tournament.", name=name)
            if name
            else tr("You are disqualified from this tournament.")
        )
    if entrant in tournament.officiated:
        raise Refusal(
            tr(
                "{name} is a judge of this tournament, and cannot enter: they have seen a hidden roster or "
                "made a ruling.",
                name=name,
            )
            if name
            else tr(
                "You are a judge of this tournament, and cannot enter: you have seen a hidden roster or made a ruling."
            )
        )


def _seat(tournament: Tournament, entrant: Entrant) -> None:
    if len(tournament.active) >= MAX_PLAYERS:
        raise Refusal(tr("This tournament is full, with {max_players} players.", max_players=MAX_PLAYERS))
    tournament.players[entrant] = "playing"
    tournament.no_shows = [each for each in tournament.no_shows if each != entrant]


def not_checked_in(tournament: Tournament) -> list[Entrant]:
    here = {*tournament.checked_in, *tournament.guests}
    return [entrant for entrant in tournament.active if entrant not in here] if tournament.terms.check_in else []


def drop_no_shows(tournament: Tournament, match: Match, absent: list[Entrant]) -> None:
    """Those who forfeited a match by not turning up are not paired again, unless they ask.

    A drop only spares others an empty table, so there is none after the last round, or where it would end the event.
    """
    going = [each for each in absent if each not in match.still_in and tournament.players[each] == "playing"]
    if tournament.next_stage is None or len(tournament.active) - len(going) < 2:
        return
    for entrant in going:
        tournament.players[entrant] = "dropped"
        tournament.no_shows.append(entrant)


def stay(tournament: Tournament, entrant: Entrant) -> None:
    """“I'm still in”, before a forfeit or after it."""
    if entrant in tournament.no_shows and tournament.players[entrant] == "dropped":
        _seat(tournament, entrant)
    if tournament.players[entrant] != "playing":
        raise Refusal(
            tr("You have left this tournament. /tournament join brings you back, while it takes late entries.")
        )
    for match in tournament.unfinished:
        if entrant in match.players and entrant not in match.still_in:
            match.still_in.append(entrant)


def leave(tournament: Tournament, entrant: Entrant, presence: Presence) -> None:
    """An unfinished game is forfeited. Finished ones stand."""
    if tournament.players.get(entrant) in (None, presence, "disqualified"):
        raise Refusal(tr("That player is not in this tournament."))
    if tournament.status == "over" and presence == "dropped":
        raise Refusal(tr("This tournament is over."))
    if tournament.status == "open" and presence == "dropped":
        del tournament.players[entrant]
        tournament.checked_in = [each for each in tournament.checked_in if each != entrant]
        return
    tournament.players[entrant] = presence
    for match in tournament.unfinished:
        if entrant in match.players:
            settle(tournament, match, Result(winner=match.opponent(entrant), how="forfeit"))
