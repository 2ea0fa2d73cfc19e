"""Keeping judging and playing apart."""

from collections.abc import Sequence

from engine.common.language import sentences, tr
from engine.common.refusal import Refusal
from engine.tournament.state import Entrant, Tournament


def interest(tournament: Tournament, judge: Entrant, about: Sequence[Entrant]) -> str:
    """Why this judge may not rule on these players, or "" if nothing stands in the way.

    Any result can move a tie-break or change an opponent, so a judge in the standings has an interest in all of them.
    """
    if judge in tournament.active:
        return tr("You are playing in this tournament, so another judge must do that.")
    for match in tournament.matches_of(judge):
        if any(entrant in match.players for entrant in about):
            return tr("You have played against them in this tournament, so another judge must do that.")
    return ""


def take_up(tournament: Tournament, judge: Entrant, about: Sequence[Entrant]) -> None:
    """Let a judge rule, or see what is hidden, at the price of not playing afterwards."""
    if why := interest(tournament, judge, about):
        raise Refusal(sentences(why, tr("The organiser can name one with /tournament judge.")))
    if judge not in tournament.officiated:
        tournament.officiated.append(judge)
