"""A league as a picture: every player's result against every other."""

from collections.abc import Mapping

from PIL import Image, ImageDraw

from engine.common.language import commas, later, sentences, tr, trc
from engine.common.picture import Picture
from engine.render.drawing import fit, picture, undrawable, write
from engine.tournament.standings import standings
from engine.tournament.state import Entrant, Match, Tournament

_CELL, _RANK, _NAME, _POINTS, _MARGIN, _HEAD, _FOOT = 58, 38, 170, 60, 14, 48, 40
_PAPER, _CARD, _INK, _FADED = "#1e2128", "#2f343e", "#f3f4f6", "#9ca3af"
_FILLS = {"W": "#1f6f4a", "D": "#6b6233", "L": "#7a3038", "…": "#2f5590", "?": "#6a4a96"}
_KEY = later("… under way    ? with the judges    – not played")


def draw(tournament: Tournament, names: Mapping[Entrant, str]) -> Picture:
    """Rows and columns are both in the order of the standings, so a column needs only its number."""
    rows = standings(tournament)
    games = {frozenset(match.players): match for match in tournament.rounds[0].matches}
    lost = undrawable(names[row.entrant] for row in rows)
    grid, side = _MARGIN + _RANK + _NAME, len(rows) * _CELL
    image = Image.new("RGB", (grid + side + _POINTS + _MARGIN, _HEAD + side + _FOOT), _PAPER)
    pen, alt, stand_ins = ImageDraw.Draw(image), [], {}
    letters = {"W": trc("result", "W"), "D": trc("result", "D"), "L": trc("result", "L")}
    write(image, (grid + side + _POINTS // 2, _HEAD // 2), tr("Pts"), 22, _FADED, "mm")
    write(image, (_MARGIN, _HEAD + side + _FOOT // 2), tr(_KEY), 16, _FADED, "lm")
    for place, row in enumerate(rows):
        top, name, ink = _HEAD + place * _CELL, names[row.entrant], _INK if row.rank else _FADED
        if name in lost:
            name = tr("Player {place}", place=place + 1)
            stand_ins[name] = names[row.entrant]
        middle = top + _CELL // 2
        write(image, (grid + place * _CELL + _CELL // 2, _HEAD // 2), str(place + 1), 22, _FADED, "mm")
        write(image, (_MARGIN, middle), str(place + 1), 22, _FADED, "lm")
        write(image, (_MARGIN + _RANK, middle), fit(name, 24, _NAME - 8), 24, ink, "lm")
        write(image, (grid + side + _POINTS // 2, middle), str(row.points), 26, ink, "mm")
        told = []
        for column, other in enumerate(rows):
            if (match := games.get(frozenset((row.entrant, other.entrant)))) is None:
                continue
            left, (sign, score) = grid + column * _CELL, _cell(match, row.entrant, other.entrant)
            pen.rectangle((left + 1, top + 1, left + _CELL - 2, top + _CELL - 2), _FILLS.get(sign, _CARD))
            centre = left + _CELL // 2
            if sign:
                write(image, (centre, middle - (11 if score else 0)), letters.get(sign, sign), 24, _INK, "mm")
            if score:
                write(image, (centre, middle + 14), fit(score, 16, _CELL - 4), 16, _INK, "mm")
            if sign in letters:
                told.append(tr("{letter} v {opponent}", letter=letters[sign], opponent=names[other.entrant]))
        alt.append(tr("{player}: {results}.", player=names[row.entrant], results=commas(told) or tr("no result yet")))
    return picture(image, sentences(tr("The cross-table."), *alt), stand_ins)


def _cell(match: Match, entrant: Entrant, other: Entrant) -> tuple[str, str]:
    """The sign and the victory points, from this player's side."""
    if (result := match.result) is None:
        if match.referred:
            return "?", ""
        return "…" if match.claim or not match.unready else "", ""
    if result.how == "unplayed":
        return "–", ""
    sign = "W" if result.winner == entrant else "D" if result.drawn else "L"
    return sign, f"{result.vp.get(entrant, 0)}:{result.vp.get(other, 0)}" if any(result.vp.values()) else ""
