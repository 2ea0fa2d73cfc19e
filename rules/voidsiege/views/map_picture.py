"""The battle map. Red is round and Blue is square, and a key below names each numbered unit."""

import math
from collections.abc import Mapping
from functools import lru_cache

from PIL import Image, ImageDraw

from engine.common.picture import Picture
from engine.render.drawing import fit, length, picture, undrawable, write
from rules.voidsiege.mechanics import battlefield
from rules.voidsiege.model.battle import SEATS, SIDES, Battle, Declared, Unit
from rules.voidsiege.model.geometry import COLUMNS, DEPLOYMENT, SQUARE, TABLE, Point, from_edge, place
from rules.voidsiege.views.board import condition

# Twice a phone's 390 points, so small text shows at 12.
INCH, LEFT, TOP, WIDTH = 14, 44, 96, 780
TITLE, NAME, SMALL, TOKEN, ROW = 32, 26, 23, 17, 62
PAPER, GROUND, FINE, GRID, INK, FAINT = "#17171c", "#26282c", "#303338", "#50545c", "#f4f2ee", "#b4b2bc"
COLOURS, ZONES, GOLD = ("#ff8f80", "#7cc4ff"), ("#382a2b", "#252f3d"), "#ffd666"
COVER, WALL = "#35563a", "#63666e"
RIGHT, BOTTOM = LEFT + int(TABLE) * INCH, TOP + int(TABLE) * INCH

Box = tuple[float, float, float, float]
Outline = tuple[tuple[Point, ...], bool]
"""A piece of terrain's corners, and whether it blocks sight."""


def draw(battle: Battle, reach: tuple[Point, float] | None = None, marks: Mapping[str, Point] | None = None) -> Picture:
    """`reach` is where a unit stands and how far it can go. `marks` are places to choose from."""
    sides = [[unit for unit in battle.units.values() if unit.seat == seat] for seat in SEATS]
    image = Image.new("RGB", (WIDTH, BOTTOM + 96 + ROW * max(map(len, sides))), PAPER)
    outlines = tuple((tuple(piece.corners), piece.blocks_sight) for piece in battle.terrain)
    image.paste(_ground(battle.scenario.formations, outlines))
    chart = _Chart(battle, image)
    chart.write((12, 30), _title(battle), TITLE, anchor="lm")
    if reach:
        chart.reach(*reach)
    chart.objectives()
    if not battle.exchange.over:
        for declared in battle.exchange.declared:
            chart.intent(declared)
    for seat, units in enumerate(sides):
        chart.key(seat, units)
        for number, unit in enumerate(units, 1):
            if unit.present:
                chart.unit(unit, number)
    for letter, at in (marks or {}).items():
        chart.mark(letter, at)
    chart.labels()
    return picture(image, _alt(battle), chart.stand_ins)


def of_command(battle: Battle, planned: Declared) -> Picture:
    unit = battle.actor(planned)
    reach = battlefield.reach(unit, battle.commands[planned.command])
    return draw(battle, (unit.at, reach), {"×": planned.to} if planned.to else {})


def of_placing(battle: Battle, name: str, at: Point) -> Picture:
    return draw(battle, marks={"×": at})


def _pixel(point: Point) -> Point:
    return LEFT + point[0] * INCH, TOP + point[1] * INCH


def _title(battle: Battle) -> str:
    turn = f"Turn {battle.turn}" if battle.turn else "Setting up"
    return f"{turn} · {battle.scenario.name}" if battle.scenario.name else turn


@lru_cache(maxsize=12)
def _ground(zones: bool, outlines: tuple[Outline, ...]) -> Image.Image:
    """All that stays the same through a game."""
    image = Image.new("RGB", (WIDTH, BOTTOM + 36), PAPER)
    pen = ImageDraw.Draw(image)
    pen.rectangle((_pixel((0, 0)), _pixel((TABLE, TABLE))), GROUND)
    for seat in SEATS if zones else ():
        left, right = sorted(from_edge(seat, depth, 0)[0] for depth in (0, DEPLOYMENT))
        pen.rectangle((_pixel((left, 0)), _pixel((right, TABLE))), ZONES[seat])
    for inch in sorted(range(int(TABLE) + 1), key=lambda inch: inch % SQUARE == 0):
        colour, width = (FINE, 1) if inch % SQUARE else (GRID, 2)
        pen.line((_pixel((inch, 0)), _pixel((inch, TABLE))), colour, width)
        pen.line((_pixel((0, inch)), _pixel((TABLE, inch))), colour, width)
    for number, letter in enumerate(COLUMNS):
        x, y = _pixel(((number + 0.5) * SQUARE,) * 2)
        write(image, (x, TOP - 18), letter, NAME, FAINT, "mm")
        write(image, (LEFT - 22, y), str(number + 1), NAME, FAINT, "mm")
    for inch in range(0, int(TABLE) + 1, 2 * SQUARE):
        x, y = _pixel((inch, inch))
        write(image, (x, BOTTOM + 20), f'{inch}"', SMALL, FAINT, "mm")
        write(image, (RIGHT + 8, min(y, BOTTOM - 10)), f'{inch}"', SMALL, FAINT, "lm")
    for corners, blocks_sight in outlines:
        outline = [_pixel(corner) for corner in corners]
        pen.polygon(outline, WALL if blocks_sight else COVER)
        pen.line(outline, INK if blocks_sight else "#6fa876", 4 if blocks_sight else 1)
    return image


def _around(at: Point, half_width: float, half_height: float) -> Box:
    return at[0] - half_width, at[1] - half_height, at[0] + half_width, at[1] + half_height


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


class _Chart:
    def __init__(self, battle: Battle, image: Image.Image) -> None:
        self.battle, self.image, self.pen = battle, image, ImageDraw.Draw(image)
        self.taken: list[Box] = []
        """What nothing else may be drawn over."""
        self.undrawable = {*undrawable(battle.units), *undrawable(piece.name for piece in battle.terrain)}
        self.stand_ins: dict[str, str] = {}

    def name(self, name: str, stand_in: str) -> str:
        """The name if it can be drawn, or else its stand-in, which the text beside the picture explains."""
        if name not in self.undrawable:
            return name
        self.stand_ins[stand_in] = name
        return stand_in

    def write(self, at: Point, words: str, size: int, colour: str = INK, anchor: str = "mm") -> None:
        write(self.image, at, words, size, colour, anchor)

    def is_free(self, box: Box) -> bool:
        on_map = (
            box[0] >= LEFT - TOKEN and box[2] <= RIGHT + TOKEN and box[1] >= TOP - TOKEN and box[3] <= BOTTOM + TOKEN
        )
        return on_map and not any(_overlap(box, other) for other in self.taken)

    def room_near(self, at: Point, half: float) -> Point:
        """The nearest place for something that would otherwise hide another, which is then taken."""
        for ring in range(0, 200, 12):
            for turn in range(1, 7):
                near = at[0] + ring * math.cos(turn), at[1] + ring * math.sin(turn)
                if self.is_free(_around(near, half, half)):
                    self.taken.append(_around(near, half, half))
                    return near
        return at

    def reach(self, centre: Point, inches: float) -> None:
        table = self.image.crop((LEFT, TOP, RIGHT, BOTTOM))
        circle = _around((centre[0] * INCH, centre[1] * INCH), inches * INCH, inches * INCH)
        ImageDraw.Draw(table, "RGBA").ellipse(circle, "#ffffff22", INK, 2)
        self.image.paste(table, (LEFT, TOP))

    def mark(self, letter: str, place: Point) -> None:
        point = _pixel(place)
        at = self.room_near(point, 13)
        self.pen.line((point, at), INK, 2)
        self.pen.ellipse(_around(at, 13, 13), INK)
        self.write((at[0], at[1] - 2), letter, SMALL - 2, PAPER)

    def objectives(self) -> None:
        for objective in self.battle.objectives:
            x, y = _pixel(objective.at)
            self.pen.ellipse(_around((x, y), 3 * INCH, 3 * INCH), outline=GOLD)
            self.pen.polygon([(x, y - 15), (x + 15, y), (x, y + 15), (x - 15, y)], GOLD)
            self.taken.append(_around((x, y), 12, 12))

    def labels(self) -> None:
        for objective in self.battle.objectives:
            worth = "" if objective.value is None else f" = {objective.value}"
            self.label(_pixel(objective.at), objective.name.replace("Objective", "Obj.") + worth, GOLD)
        for number, piece in enumerate(self.battle.terrain, 1):
            self.label(_pixel(piece.centre), self.name(piece.name, f"Terrain #{number}"), FAINT)

    def label(self, at: Point, words: str, colour: str) -> None:
        """In the nearest free place. With none, it is left to the alt text."""
        words = fit(words, SMALL - 2, 170)
        half = length(words, SMALL - 2) / 2 + 2
        for aside in (0, half, -half):
            for down in (0, 32, -32, 56, -56):
                x = min(max(at[0] + aside, LEFT + half), RIGHT - half)
                if self.is_free(box := _around((x, at[1] + down), half, 12)):
                    self.taken.append(box)
                    write(self.image, (x, at[1] + down), words, SMALL - 2, colour, "mm", halo=PAPER)
                    return

    def intent(self, declared: Declared) -> None:
        """A declared move is a solid arrow, and an attack a dashed one."""
        if declared.unit is None:
            return
        start, colour = self.battle.actor(declared).at, COLOURS[declared.seat]
        if declared.to:
            self.arrow(_pixel(start), _pixel(declared.to), colour, dashed=False)
        if declared.target:
            self.arrow(_pixel(declared.to or start), _pixel(self.battle.target(declared).at), colour, dashed=True)

    def arrow(self, start: Point, end: Point, colour: str, dashed: bool) -> None:
        length = math.dist(start, end) - (TOKEN + 3 if dashed else 0)
        if length < 10:
            return
        angle = math.atan2(end[1] - start[1], end[0] - start[0])

        def at(along: float, aside: float = 0) -> Point:
            cos, sin = math.cos(angle), math.sin(angle)
            return start[0] + along * cos - aside * sin, start[1] + along * sin + aside * cos

        for begin in range(0, int(length) - 10, 20):
            self.pen.line((at(begin), at(min(begin + (10 if dashed else 20), length - 10))), colour, 5)
        self.pen.polygon([at(length), at(length - 20, 11), at(length - 20, -11)], colour)

    def unit(self, unit: Unit, number: int) -> None:
        """A token that would hide another steps aside, with a line back to where the unit stands."""
        x, y = _pixel(unit.at)
        at = self.room_near((x, y), TOKEN)
        self.pen.line(((x, y), at), COLOURS[unit.seat], 3)
        self.pen.ellipse((x - 4, y - 4, x + 4, y + 4), COLOURS[unit.seat])
        self.token(at, unit, number)

    def token(self, at: Point, unit: Unit, number: int) -> None:
        box = (at[0] - TOKEN, at[1] - TOKEN, at[0] + TOKEN, at[1] + TOKEN)
        (self.pen.rectangle if unit.seat else self.pen.ellipse)(
            box, COLOURS[unit.seat] if unit.present else GRID, PAPER, 2
        )
        self.write(at, str(number), SMALL, PAPER)

    def key(self, seat: int, units: list[Unit]) -> None:
        battle, x, y = self.battle, 12 + seat * WIDTH // 2, BOTTOM + 62
        score = f", {battle.vp[seat]} VP" if battle.scenario.number else ""
        self.write((x, y), f"{SIDES[seat]}: {battle.points[seat]} CP{score}", NAME, COLOURS[seat], "lm")
        for number, unit in enumerate(units, 1):
            top, room = y + 40 + (number - 1) * ROW, WIDTH // 2 - 64
            self.token((x + TOKEN, top + 12), unit, number)
            state = f"{unit.models}/{unit.profile.models}"
            if unit.profile.hp > 1:
                state += f", {unit.health} HP"
            if unit.restrictions:
                state += ", restricted" if undrawable(unit.restrictions) else f", no {'/'.join(unit.restrictions)}"
            if not unit.present:
                state = "in reserve" if unit.models else "destroyed"
            name = self.name(unit.name, f"{SIDES[seat]} #{number}")
            self.write((x + 44, top), fit(name, NAME, room), NAME, INK if unit.present else FAINT, "lm")
            self.write((x + 44, top + 27), fit(state, SMALL, room), SMALL, FAINT, "lm")


def _alt(battle: Battle) -> str:
    units = [f"{SIDES[unit.seat]} {unit.name}: {condition(battle, unit)}." for unit in battle.units.values()]
    places = [f"{each.name} at {place(each.at)}." for each in battle.objectives]
    places += [f"{piece.name} at {place(piece.centre)}." for piece in battle.terrain]
    return " ".join([f"VoidSiege map. {_title(battle)}.", *units, *places])
