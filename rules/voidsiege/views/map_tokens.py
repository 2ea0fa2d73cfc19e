"""Units and their declared commands on a chart. Red is round and Blue square, and a token's figure is its models."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from engine.render.drawing import fit, undrawable, write
from rules.voidsiege.model.battle import SEATS, SIDES, Battle, Declared, Unit
from rules.voidsiege.model.geometry import Point
from rules.voidsiege.model.words import shown
from rules.voidsiege.views.map_chart import INK, NAME, PAPER, SMALL, Chart, around, overlap

COLOURS = ("#ff8a78", "#74c2ff")
TOKEN, HEAD = 21, 24
"""A token's radius and an arrowhead's length, in pixels."""
_SIGHTS = TOKEN + 7
_MOST_NAMED = 14


class Tokens:
    """Making one finds room for everything. A token that would hide another steps aside, on a line to its place."""

    def __init__(self, chart: Chart, battle: Battle, declared: Sequence[Declared]) -> None:
        self.chart, self.battle = chart, battle
        self.declared = [each for each in declared if each.unit and battle.actor(each).present]
        self.units = [unit for unit in battle.units.values() if unit.present and chart.frame.shows(unit.at)]
        self.at: dict[str, Point] = {}
        self.ghosts: dict[str, Point] = {}
        self.arrows: list[tuple[Point, Point, str, bool]] = []
        self.stand_ins: dict[str, str] = {}
        """The name behind each thing that was drawn in place of one."""
        self.names: list[tuple[Point, str, str]] = []
        self.initials: dict[str, str] = {}

        # An arrow's ends and head get their room first, so that it never ends under a bystander.
        for each in self.declared:
            if each.charge:
                self._stand(battle.target(each))
            if each.to and each.to != battle.actor(each).at:
                self.ghosts[battle.actor(each).name] = chart.room_near(chart.frame.pixel(each.to), TOKEN)
        for each in self.declared:
            self._lay_arrows(each)
        for unit in self.units:
            self._stand(unit)
        # A name between two tokens could be either's. Each counts twice, since that is worse than crossing an arrow.
        chart.avoided += [around(at, TOKEN + 17, TOKEN + 17) for at in [*self.at.values(), *self.ghosts.values()]] * 2

    def _stand(self, unit: Unit) -> Point:
        if unit.name not in self.at:
            true, ghost = self.chart.frame.pixel(unit.at), self.ghosts.get(unit.name)
            # After a short move, the ghost alone stands for the unit.
            covered = ghost and overlap(around(true, TOKEN, TOKEN), around(ghost, TOKEN, TOKEN))
            self.at[unit.name] = ghost if ghost and covered else self.chart.room_near(true, TOKEN)
        return self.at[unit.name]

    def _lay_arrows(self, declared: Declared) -> None:
        unit = self.battle.actor(declared)
        start, ghost = self._stand(unit), self.ghosts.get(unit.name)
        if ghost:
            self._lay_arrow(start, ghost, TOKEN + 2, COLOURS[unit.seat], dashed=False)
        if declared.target and self.battle.target(declared).present:
            end = self._stand(self.battle.target(declared))
            self._lay_arrow(ghost or start, end, _SIGHTS + 2, COLOURS[unit.seat], dashed=True)

    def _lay_arrow(self, start: Point, end: Point, short: float, colour: str, dashed: bool) -> None:
        long = math.dist(start, end) - short
        if long < TOKEN + HEAD / 2:
            return
        # Two units that shoot at each other each keep to their own right.
        aside = 8 if dashed and len(self.declared) > 1 else 0
        self.arrows.append((_along(start, end, 0, aside), _along(start, end, long, aside), colour, dashed))
        self.chart.taken.append(around(_along(start, end, long - HEAD / 2, aside), HEAD / 2, HEAD / 2))
        self.chart.avoided += [around(_along(start, end, far, aside), 4, 4) for far in range(0, int(long), 24)]

    def find_room_for_names(self) -> None:
        """Name every unit beside its token or, if they do not all fit, put initials on the tokens."""
        chart, before = self.chart, len(self.chart.taken)
        numbered = _numbered(self.battle, undrawable(self.battle.units))
        labels = {unit.name: fit(numbered.get(unit.name, shown(unit.name)), NAME, 230) for unit in self.units}
        if len(set(labels.values())) == len(self.units) <= _MOST_NAMED:
            for unit in sorted(self.units, key=self._neighbours, reverse=True):
                if at := chart.room_for_words(labels[unit.name], NAME, self.at[unit.name], TOKEN + 4):
                    self.names.append((at, labels[unit.name], COLOURS[unit.seat]))
        if len(self.names) == len(self.units):
            self.stand_ins = {numbered[name]: name for name in labels if name in numbered}
            return
        del chart.taken[before:]
        self.names, self.initials = [], _initials(self.battle)
        self.stand_ins = {self.initials[name]: name for name in labels}

    def _neighbours(self, unit: Unit) -> int:
        return sum(math.dist(self.at[unit.name], other) < 6 * TOKEN for other in self.at.values())

    def draw(self, ringed: Collection[str], at_its_ghost: str | None) -> None:
        """Put a ring around some units. One of them may have it at its ghost."""
        chart, pen = self.chart, self.chart.pen
        for unit in self.units:
            true = chart.frame.pixel(unit.at)
            pen.line((true, self.at[unit.name]), COLOURS[unit.seat], 3)
            pen.ellipse(around(true, 5, 5), COLOURS[unit.seat])
        for arrow in self.arrows:
            self._arrow(*arrow)
        for name in self.at.keys() & ringed:
            at = self.ghosts.get(name, self.at[name]) if name == at_its_ghost else self.at[name]
            pen.ellipse(around(at, _SIGHTS + 2, _SIGHTS + 2), outline=INK, width=3)
        for each in self.declared:
            if each.target in self.at:
                self._sights(self.at[each.target], COLOURS[each.seat])
        for unit in self.units:
            if ghost := self.ghosts.get(unit.name):
                self._token(ghost, unit, ghost=True)
            if self.at[unit.name] != ghost:
                self._token(self.at[unit.name], unit, ghost=False)
        for at, words, colour in self.names:
            chart.write(at, words, NAME, colour)

    def _arrow(self, start: Point, tip: Point, colour: str, dashed: bool) -> None:
        """A move is a solid arrow, and an attack a dashed one."""
        neck = math.dist(start, tip) - HEAD
        for begin in range(TOKEN, int(neck), 22) if dashed else [TOKEN]:
            end = min(begin + 13, neck) if dashed else neck
            self.chart.pen.line((_along(start, tip, begin), _along(start, tip, end)), colour, 7)
        self.chart.pen.polygon([tip, _along(start, tip, neck, 13), _along(start, tip, neck, -13)], colour)

    def _sights(self, at: Point, colour: str) -> None:
        self.chart.pen.ellipse(around(at, _SIGHTS + 3, _SIGHTS + 3), outline=colour, width=5)

    def _token(self, at: Point, unit: Unit, ghost: bool) -> None:
        image, x, y = self.chart.image, round(at[0]), round(at[1])
        face = _face(unit.seat, ghost)
        image.paste(face, (x - TOKEN, y - TOKEN), face)
        words = self.initials.get(unit.name, str(unit.models))
        size = (SMALL if self.initials else NAME + 3) if len(words) < 3 else SMALL - 5
        write(image, (x, y - 2), words, size, INK if ghost else PAPER, "mm")
        if self.initials and not ghost:
            self.chart.write((x + TOKEN + 1, y - TOKEN + 1), str(unit.models), SMALL, INK)
        left = unit.health / (unit.profile.models * unit.profile.hp)
        if left < 1 and (not ghost or at == self.at[unit.name]):
            self.chart.pen.rectangle((x - TOKEN, y + TOKEN - 6, x + TOKEN, y + TOKEN + 3), PAPER)
            self.chart.pen.rectangle((x - TOKEN + 1, y + TOKEN - 4, x - TOKEN + 1 + 40 * left, y + TOKEN + 1), INK)


@lru_cache(maxsize=4)
def _face(seat: int, ghost: bool) -> Image.Image:
    """It is drawn large and then shrunk, since Pillow does not smooth edges."""
    side = 8 * TOKEN
    face = Image.new("RGBA", (side, side))
    fill, edge = (COLOURS[seat] + "70", INK) if ghost else (COLOURS[seat], PAPER)
    ImageDraw.Draw(face).rounded_rectangle((0, 0, side - 1, side - 1), 20 if seat else side / 2, fill, edge, 10)
    return face.resize((2 * TOKEN, 2 * TOKEN), Image.Resampling.LANCZOS)


def _along(start: Point, toward: Point, far: float, aside: float = 0) -> Point:
    angle = math.atan2(toward[1] - start[1], toward[0] - start[0])
    cos, sin = math.cos(angle), math.sin(angle)
    return start[0] + far * cos - aside * sin, start[1] + far * sin + aside * cos


def _numbered(battle: Battle, names: Collection[str]) -> dict[str, str]:
    """Give each of these units its number within its side."""
    sides = [[unit.name for unit in battle.units.values() if unit.seat == seat] for seat in SEATS]
    return {
        name: f"{shown(SIDES[seat])} #{number}"
        for seat in SEATS
        for number, name in enumerate(sides[seat], 1)
        if name in names
    }


def _initials(battle: Battle) -> dict[str, str]:
    """A unit whose initials would not tell it from another gets its side's letter and its number instead."""
    spelt = {name: shown(name) for name in battle.units}
    found = {
        name: "".join(word[0] for word in each.split()[:2]) if " " in each else each[:2] for name, each in spelt.items()
    }
    alike = Counter(found.values())
    unclear = [name for name, each in found.items() if alike[each] > 1 or not (each.isascii() and each.isalpha())]
    return found | {name: each[0] + each.partition("#")[2] for name, each in _numbered(battle, unclear).items()}
