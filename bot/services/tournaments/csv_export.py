"""A tournament as CSV files."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime

from engine.common.markup import render
from engine.tournament.standings import standings
from engine.tournament.state import Entrant, Match, Tournament

Row = Sequence[str | float | None]


def sheets(tournament: Tournament, names: Mapping[Entrant, str]) -> dict[str, bytes]:
    ranking: list[Row] = [
        (
            *(row.rank, names[row.entrant], tournament.players[row.entrant], row.points),
            *(row.wins, row.draws, row.losses, row.byes, round(float(row.sos), 3), row.vp, row.head_to_head, row.seed),
        )
        for row in standings(tournament)
    ]
    rulings: list[Row] = [
        (
            f"{datetime.fromtimestamp(each.at, UTC):%Y-%m-%d %H:%M}",
            names[each.judge],
            render(each.words, str, lambda kind, value: names[int(value)] if kind == "seat" else ""),
        )
        for each in tournament.rulings
    ]
    return {
        "standings.csv": _csv("rank,player,status,points,wins,draws,losses,byes,sos,vp,head_to_head,seed", ranking),
        "games.csv": _csv(
            "round,stage,table,player,opponent,result,vp,opponent_vp,how",
            (_game(tournament, match, names) for match in tournament.matches() if match.players),
        ),
        "rulings.csv": _csv("utc,judge,ruling", rulings),
    }


def _game(tournament: Tournament, match: Match, names: Mapping[Entrant, str]) -> Row:
    first, second, it = match.players[0], match.opponent(match.players[0]), match.result
    stage = "knockout" if tournament.is_knockout(match) else tournament.terms.format
    pairing = (match.round, stage, match.table, names[first], None if second is None else names[second])
    if it is None:
        return (*pairing, "unfinished", None, None, None)
    ending = "draw" if it.drawn else "both lose" if it.winner is None else "win" if it.winner == first else "loss"
    return (*pairing, ending, it.vp.get(first), None if second is None else it.vp.get(second), it.how)


def _csv(header: str, rows: Iterable[Row]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows([header.split(","), *([_inert(cell) for cell in row] for row in rows)])
    # Excel reads UTF-8 only after a byte order mark.
    return out.getvalue().encode("utf-8-sig")


def _inert(cell: str | float | None) -> str | float | None:
    """Text that a spreadsheet would take for a formula gets an apostrophe, also after a semicolon."""
    if not isinstance(cell, str):
        return cell
    risky = tuple("=+-@")
    # In many countries a spreadsheet splits at semicolons, wherever they are.
    parts = cell.split(";")
    return ";".join("'" * unicodedata.normalize("NFKC", part).lstrip(' "').startswith(risky) + part for part in parts)
