"""A player's rating over time, as a picture."""

from datetime import UTC, datetime

from PIL import Image, ImageDraw

from engine.common.language import tr
from engine.common.picture import Picture
from engine.render.drawing import picture, write

_WIDTH, _HEIGHT = 720, 400
_LEFT, _RIGHT, _TOP, _BOTTOM = 90, 680, 70, 335
_PAPER, _RULE, _INK, _FADED, _LINE = "#1e2128", "#3a404c", "#f3f4f6", "#9ca3af", "#5eb1ff"
_STEPS = (10, 20, 50, 100, 200, 500, 1000)
_MOST_DOTS = 40


def draw(points: list[int], first_at: int, last_at: int) -> Picture:
    """`points` has the rating before the first game, and after each. Games are spaced evenly, so none hides another."""
    image = Image.new("RGB", (_WIDTH, _HEIGHT), _PAPER)
    pen, lowest, highest = ImageDraw.Draw(image), min(points), max(points)
    step = next((each for each in _STEPS if highest - lowest <= 4 * each), _STEPS[-1])
    floor, ceiling = lowest // step * step, (highest // step + 1) * step

    def height(value: int) -> float:
        return _BOTTOM - (_BOTTOM - _TOP) * (value - floor) / (ceiling - floor)

    write(image, (20, 16), tr("Rating after each game"), 26, _INK, "la")
    for value in range(floor, ceiling + 1, step):
        pen.line([(_LEFT, height(value)), (_RIGHT, height(value))], _RULE)
        write(image, (_LEFT - 12, height(value)), str(value), 22, _FADED, "rm")
    path = [(_LEFT + (_RIGHT - _LEFT) * game / (len(points) - 1), height(value)) for game, value in enumerate(points)]
    pen.line(path, _LINE, 3)
    for dot in path[1:] if len(path) <= _MOST_DOTS else path[-1:]:
        pen.circle(dot, 6, _LINE)
    write(image, (path[-1][0], path[-1][1] - 26), str(points[-1]), 24, _INK, "mm", halo=_PAPER)
    began, ended = (datetime.fromtimestamp(at, UTC).date().isoformat() for at in (first_at, last_at))
    write(image, (_LEFT, _BOTTOM + 20), began, 22, _FADED, "la")
    write(image, (_RIGHT, _BOTTOM + 20), ended, 22, _FADED, "ra")
    alt = tr(
        "The rating went from {first} on {began} to {last} on {ended}. Its lowest was "
        "{lowest}, and its highest {highest}.",
        first=points[0],
        began=began,
        last=points[-1],
        ended=ended,
        lowest=lowest,
        highest=highest,
    )
    return picture(image, alt)
