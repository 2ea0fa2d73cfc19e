"""The knockout as a picture."""

from collections.abc import Mapping

from PIL import Image, ImageDraw

from bot.services.tournaments.wording import against, knockout_title
from engine.common.language import sentences, tr, trc
from engine.common.picture import Picture
from engine.render.drawing import fit, picture, undrawable, write
from engine.tournament.state import Entrant, Match, Tournament

_BOX, _LINE, _GAP, _MARGIN, _TOP = 250, 34, 36, 20, 60
_PITCH = 2 * _LINE + 18
_MOST_TABLES = 32
_PAPER, _CARD, _RULE, _INK, _FADED, _WON = "#1e2128", "#2f343e", "#6b7280", "#f3f4f6", "#9ca3af", "#1f6f4a"


def draw(tournament: Tournament, names: Mapping[Entrant, str]) -> Picture | None:
    played = [each.matches for each in tournament.rounds if each.knockout and len(each.matches) <= _MOST_TABLES]
    if not played:
        return None
    tables = len(played[0])
    columns = tables.bit_length()
    image = Image.new("RGB", (columns * (_BOX + _GAP) - _GAP + 2 * _MARGIN, _TOP + tables * _PITCH + 10), _PAPER)
    pen, alt = ImageDraw.Draw(image), []
    lost = undrawable(names[entrant] for entrant in tournament.seeds)
    numbered = {
        entrant: tr("Seed {seed}", seed=seed)
        for seed, entrant in enumerate(tournament.seeds, 1)
        if names[entrant] in lost
    }
    for column in range(columns):
        left, pitch, title = _MARGIN + column * (_BOX + _GAP), _PITCH << column, knockout_title(tables >> column)
        write(image, (left, 20), title, 22, _INK, "la")
        for index in range(tables >> column):
            middle = _TOP + pitch * index + pitch // 2
            if column < columns - 1:
                joint, onward = left + _BOX + _GAP // 2, middle + (-pitch if index % 2 else pitch) // 2
                pen.line([(left + _BOX, middle), (joint, middle), (joint, onward), (joint + _GAP, onward)], _RULE, 2)
            pen.rectangle((left, middle - _LINE, left + _BOX, middle + _LINE), _CARD)
            if column < len(played):
                match = played[column][index]
                _card(image, left, middle, tournament, match, {**names, **numbered})
                alt.append(tr("{table}: {result}.", table=title, result=_in_words(match, names)))
            pen.line([(left, middle), (left + _BOX, middle)], _PAPER, 2)
    shown = {entrant for match in played[0] for entrant in match.players}
    stand_ins = {stand_in: names[entrant] for entrant, stand_in in numbered.items() if entrant in shown}
    return picture(image, sentences(*reversed(alt)), stand_ins)


def _card(
    image: Image.Image, left: int, middle: int, tournament: Tournament, match: Match, names: Mapping[Entrant, str]
) -> None:
    pen, result = ImageDraw.Draw(image), match.result
    won_sign = trc("result", "W")
    for place, entrant in enumerate(match.players):
        top, won = middle - _LINE + place * _LINE, bool(result and result.winner == entrant)
        ink, level = _FADED if result and not won else _INK, top + _LINE // 2
        if won:
            pen.rectangle((left, top, left + _BOX, top + _LINE), _WON)
        vp = str(result.vp[entrant]) if result and entrant in result.vp else ""
        seed = tournament.seeds.index(entrant) + 1
        write(image, (left + 8, level), str(seed), 13, ink, "lm")
        write(image, (left + 40, level), fit(names[entrant], 19, _BOX - 102), 19, ink, "lm")
        write(image, (left + _BOX - 8, level), f"{won_sign} {vp}".strip() if won else vp, 16, ink, "rm")
    if len(match.players) == 1:
        write(image, (left + 40, middle + _LINE // 2), tr("bye"), 16, _FADED, "lm")


def _in_words(match: Match, names: Mapping[Entrant, str]) -> str:
    winner = match.result.winner if match.result else None
    named = [tr("{player} (won)", player=names[each]) if each == winner else names[each] for each in match.players]
    return against(named) or trc("table", "empty")
