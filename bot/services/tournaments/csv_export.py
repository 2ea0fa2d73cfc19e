"""A tournament as CSV files. Programs read them, so they are to be made in English."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime

from bot.services.tournaments import wording
from engine.common.markup import render
from engine.common.typed_text import normalise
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
            render(
                wording.deed(each.deed, judge="").lstrip(),
                str,
                lambda kind, value: names[int(value)] if kind == "seat" else "",
            ),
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
    first = match.players[0]
    second = match.opponent(first)
    result = match.result
    stage = "knockout" if tournament.is_knockout(match) else tournament.terms.format
    pairing = (match.round, stage, match.table, names[first], None if second is None else names[second])
    if result is None:
        return (*pairing, "unfinished", None, None, None)
    if result.how == "unplayed":
        ending = "unplayed"
    elif result.winner is None:
        ending = "draw" if result.drawn else "both lose"  # not shown
    else:
        ending = "win" if result.winner == first else "loss"
    return (*pairing, ending, result.vp.get(first), None if second is None else result.vp.get(second), result.how)


def _csv(header: str, rows: Iterable[Row]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows([header.split(","), *([_inert(cell) for cell in row] for row in rows)])
    # Excel reads UTF-8 only after a byte order mark.
    return out.getvalue().encode("utf-8-sig")


def _inert(cell: str | float | None) -> str | float | None:
    """Text that a spreadsheet would take for a formula gets an apostrophe, also after a semicolon."""
    if not isinstance(cell, str):
        return cell
    # In many countries a spreadsheet splits at semicolons, wherever they are.
    return ";".join(f"'{part}" if _looks_like_formula(part) else part for part in cell.split(";"))


def _looks_like_formula(text: str) -> bool:
    return normalise(text).lstrip(' "').startswith(tuple("=+-@"))
