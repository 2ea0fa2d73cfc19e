"""Who is ahead, and by which tie-break."""

import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

from engine.tournament.settings import TieBreak
from engine.tournament.state import Entrant, Match, Tournament

_CUT_SHORT = ("conceded", "on time", "forfeit", "no-show")  # not shown


@dataclass
class Standing:
    entrant: Entrant
    seed: int
    rank: int | None = None
    """None for a player who has left."""
    points: int = 0
    wins: int = 0
    draws: int = 0
    losses: int = 0
    byes: int = 0
    free_wins: int = 0
    """Byes and wins by forfeit. Whoever has fewest gets the next bye."""
    vp: int = 0
    sos: Fraction = Fraction(0)
    """The mean of the opponents' points a round, so that an opponent who drops early costs nothing."""
    head_to_head: int = 0
    """Points taken from those who are level on everything before this tie-break."""
    level_with: int = 0
    """If only the lot parts it from others, the best rank among them."""
    met: list[tuple[Entrant, int]] = field(default_factory=list)
    """Each opponent, with the points taken from that game."""

    def value(self, tie_break: TieBreak) -> int | Fraction:
        whole = {"vp": self.vp, "head-to-head": self.head_to_head, "seed": self.seed}
        return self.sos if tie_break == "sos" else whole[tie_break]


def standings(tournament: Tournament) -> list[Standing]:
    """Best first, and then those who have left. A knockout ranks by how far one got, and then by seeding."""
    rows = _tally(tournament)
    groups = _split([rows[entrant] for entrant in tournament.active], lambda row: row.points)
    parted_by_lot: list[list[Standing]] = []
    for tie_break in tournament.terms.tie_breaks:
        if tie_break == "seed":
            parted_by_lot = [group for group in groups if len(group) > 1]
        if tie_break == "head-to-head":
            for group in groups:
                level = {row.entrant for row in group}
                for row in group:
                    row.head_to_head = sum(points for other, points in row.met if other in level)
        groups = [part for group in groups for part in _split(group, _by(tie_break))]
    ranked, progress = [row for group in groups for row in group], _progress(tournament)
    ranked.sort(key=lambda row: progress.get(row.entrant, (0, 0)), reverse=True)
    for rank, row in enumerate(ranked, 1):
        row.rank = rank
    for group in parted_by_lot:
        outside_knockout = [row for row in group if row.entrant not in progress]
        if len(outside_knockout) > 1:
            best = min(row.rank or 0 for row in outside_knockout)
            for row in outside_knockout:
                row.level_with = best
    return [*ranked, *sorted((row for row in rows.values() if row.rank is None), key=lambda row: -row.points)]


def champion(tournament: Tournament) -> Entrant | None:
    """Who has won a finished tournament. Coming first on a tie-break between losers is not winning."""
    ranked = [row for row in standings(tournament) if row.rank]
    if not ranked:
        return None
    first = ranked[0]
    if tournament.seeds:
        final = tournament.rounds[-1].matches[0].result
        unearned = final is None or final.winner is None
    else:
        unearned = len(ranked) > 1 and not (first.wins or first.draws)
    return None if unearned else first.entrant


def _tally(tournament: Tournament) -> dict[Entrant, Standing]:
    terms = tournament.terms
    rows = {entrant: Standing(entrant, tournament.lot(entrant)) for entrant in tournament.players}
    counted = [each for each in tournament.rounds if not each.knockout or terms.format == "elimination"]
    matches = [match for each in counted for match in each.matches]
    credited = _credits(matches) if tournament.credits_short_wins else {}
    for match in matches:
        if (result := match.result) is None or result.how == "unplayed":
            continue
        for entrant in match.players:
            row, won = rows[entrant], result.winner == entrant
            if won:
                points = terms.win
                row.wins += 1
                row.free_wins += result.unplayed
            elif result.drawn:
                points = terms.draw
                row.draws += 1
            else:
                points = terms.loss
                row.losses += 1
            row.points += points
            scored = result.vp.get(entrant, 0)
            row.vp += max(scored, credited.get(match.id, scored)) if won else scored
            if (other := match.opponent(entrant)) is None:
                row.byes += 1
            else:
                row.met.append((other, points))
    form = {key: Fraction(row.points, row.wins + row.draws + row.losses or 1) for key, row in rows.items()}
    for row in rows.values():
        row.sos = Fraction(sum(form[other] for other, _ in row.met), len(row.met) or 1)
    return rows


def _credits(matches: list[Match]) -> dict[int, int]:
    """The least VP that each win counts for, by match id, if the loser cut the game short.

    That is the mean of the winner's own full wins or, if it is higher, of all the full wins in that round.
    """
    by_player: dict[Entrant, list[int]] = defaultdict(list)
    by_round: dict[int, list[int]] = defaultdict(list)
    short = []
    for match in matches:
        if (result := match.result) is None or result.winner is None:
            continue
        if result.how in _CUT_SHORT:
            short.append((match, result.winner))
        elif result.winner in result.vp:
            by_player[result.winner].append(result.vp[result.winner])
            by_round[match.round].append(result.vp[result.winner])
    return {match.id: max(_mean(by_player[winner]), _mean(by_round[match.round])) for match, winner in short}


def _mean(scores: list[int]) -> int:
    return math.ceil(sum(scores) / (len(scores) or 1))


def _by(tie_break: TieBreak) -> Callable[[Standing], int | Fraction]:
    return lambda row: row.value(tie_break)


def _split(rows: list[Standing], key: Callable[[Standing], int | Fraction]) -> list[list[Standing]]:
    return [list(group) for _, group in groupby(sorted(rows, key=key, reverse=True), key)]


def _progress(tournament: Tournament) -> dict[Entrant, tuple[int, int]]:
    reached = dict.fromkeys(tournament.seeds, 0)
    for match in filter(tournament.is_knockout, tournament.matches()):
        for entrant in match.players:
            reached[entrant] = 2 * match.round + (match.result is None or match.result.winner == entrant)
    return {entrant: (reached[entrant], -seed) for seed, entrant in enumerate(tournament.seeds)}
