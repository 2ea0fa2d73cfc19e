"""The battle map. Red is round and Blue is square, and a key below names each numbered unit."""

import math

from PIL import Image, ImageDraw

from engine.common.picture import Picture
from engine.render.drawing import fit, font, picture
from rules.voidsiege.model.battle import SEATS, SIDES, Battle, Declared, Unit
from rules.voidsiege.model.geometry import COLUMNS, DEPLOYMENT, SQUARE, TABLE, Point, from_edge, spot
from rules.voidsiege.views.board import condition

# Twice a phone's 390 points, so small text shows at 12.
INCH, LEFT, TOP, WIDTH = 15, 44, 96, 780
TITLE, NAME, SMALL, TOKEN, ROW = 32, 26, 23, 17, 62
PAPER, GROUND, FINE, GRID, INK, FAINT = "#17171c", "#26282c", "#303338", "#50545c", "#f4f2ee", "#b4b2bc"
COLOURS, ZONES, GOLD = ("#ff8f80", "#7cc4ff"), ("#382a2b", "#252f3d"), "#ffd666"
COVER, WALL = "#35563a", "#63666e"
BOTTOM = TOP + int(TABLE) * INCH


def draw(battle: Battle) -> Picture:
    sides = [[unit for unit in battle.units.values() if unit.seat == seat] for seat in SEATS]
    image = Image.new("RGB", (WIDTH, BOTTOM + 96 + ROW * max(map(len, sides))), PAPER)
    chart = _Chart(battle, ImageDraw.Draw(image))
    chart.ground()
    chart.features()
    if not battle.exchange.over:
        for declared in battle.exchange.declared:
            chart.intent(declared)
    for seat, units in enumerate(sides):
        chart.key(seat, units)
        for number, unit in enumerate(units, 1):
            if unit.present:
                chart.unit(unit, number)
    return picture(image, _alt(battle))


def _pixel(point: Point) -> Point:
    return LEFT + point[0] * INCH, TOP + point[1] * INCH


def _title(battle: Battle) -> str:
    return ", ".join(
        filter(None, [battle.scenario.name, f"turn {battle.turn}" if battle.turn else "setting up"])
    ).capitalize()


class _Chart:
    def __init__(self, battle: Battle, pen: ImageDraw.ImageDraw) -> None:
        self.battle, self.pen = battle, pen
        self.taken: list[Point] = []

    def write(self, at: Point, words: str, size: int, colour: str = INK, anchor: str = "mm", halo: int = 0) -> None:
        self.pen.text(at, words, colour, font(size), anchor, stroke_width=halo, stroke_fill=PAPER)

    def ground(self) -> None:
        name = self.battle.scenario.name
        turn = f"Turn {self.battle.turn}" if self.battle.turn else "Setting up"
        self.write((12, 30), f"{turn} · {name}" if name else turn, TITLE, anchor="lm")
        self.pen.rectangle((_pixel((0, 0)), _pixel((TABLE, TABLE))), GROUND)
        if self.battle.scenario.formations:
            for seat in SEATS:
                left, right = sorted(from_edge(seat, depth, 0)[0] for depth in (0, DEPLOYMENT))
                self.pen.rectangle((_pixel((left, 0)), _pixel((right, TABLE))), ZONES[seat])
        for inch in sorted(range(int(TABLE) + 1), key=lambda inch: inch % SQUARE == 0):
            colour, width = (FINE, 1) if inch % SQUARE else (GRID, 2)
            self.pen.line((_pixel((inch, 0)), _pixel((inch, TABLE))), colour, width)
            self.pen.line((_pixel((0, inch)), _pixel((TABLE, inch))), colour, width)
        for number, letter in enumerate(COLUMNS):
            x, y = _pixel(((number + 0.5) * SQUARE,) * 2)
            self.write((x, TOP - 18), letter, NAME, FAINT)
            self.write((LEFT - 22, y), str(number + 1), NAME, FAINT)
        for inch in range(0, int(TABLE) + 1, 2 * SQUARE):
            self.write((min(_pixel((inch, 0))[0], WIDTH - 24), BOTTOM + 18), f'{inch}"', SMALL, FAINT)

    def features(self) -> None:
        for piece in self.battle.terrain:
            outline = [_pixel((x, y)) for x, y, *_ in piece.shape.exterior.coords]
            self.pen.polygon(outline, WALL if piece.blocks_sight else COVER)
            self.pen.line(outline, INK if piece.blocks_sight else "#6fa876", 4 if piece.blocks_sight else 1)
        for piece in self.battle.terrain:
            self.label(_pixel(piece.centre), piece.name, FAINT)
        for objective in self.battle.objectives:
            x, y = _pixel(objective.at)
            self.pen.ellipse((x - 3 * INCH, y - 3 * INCH, x + 3 * INCH, y + 3 * INCH), outline=GOLD)
            self.pen.polygon([(x, y - 15), (x + 15, y), (x, y + 15), (x - 15, y)], GOLD)
            self.taken.append((x, y))
            worth = "" if objective.value is None else f" = {objective.value}"
            self.label((x, y + 32), objective.name.replace("Objective", "Obj.") + worth, GOLD)

    def label(self, at: Point, words: str, colour: str) -> None:
        words = fit(words, font(SMALL - 2), 170)
        half = font(SMALL - 2).getlength(words) / 2
        self.write((min(max(at[0], LEFT + half), WIDTH - half - 4), at[1]), words, SMALL - 2, colour, halo=2)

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
            return start[0] + along * math.cos(angle) - aside * math.sin(angle), start[1] + along * math.sin(
                angle
            ) + aside * math.cos(angle)

        for begin in range(0, int(length) - 10, 20):
            self.pen.line((at(begin), at(min(begin + (10 if dashed else 20), length - 10))), colour, 5)
        self.pen.polygon([at(length), at(length - 20, 11), at(length - 20, -11)], colour)

    def unit(self, unit: Unit, number: int) -> None:
        """A token that would hide another steps aside, with a line back to where the unit stands."""
        x, y = _pixel(unit.at)
        rings = (
            (x + ring * math.cos(turn), y + ring * math.sin(turn)) for ring in range(0, 200, 12) for turn in range(1, 7)
        )
        on_map = (at for at in rings if TOKEN <= at[0] <= WIDTH - TOKEN and TOP - TOKEN <= at[1] <= BOTTOM + TOKEN)
        at = next((at for at in on_map if all(math.dist(at, other) >= 2 * TOKEN for other in self.taken)), (x, y))
        self.taken.append(at)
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
            state = f"{unit.models}/{unit.profile.models}" + (
                f", no {'/'.join(unit.restrictions)}" if unit.restrictions else ""
            )
            if not unit.present:
                state = "in reserve" if unit.models else "destroyed"
            self.write((x + 44, top), fit(unit.name, font(NAME), room), NAME, INK if unit.present else FAINT, "lm")
            self.write((x + 44, top + 27), fit(state, font(SMALL), room), SMALL, FAINT, "lm")


def _alt(battle: Battle) -> str:
    units = [f"{SIDES[unit.seat]} {unit.name}: {condition(battle, unit)}." for unit in battle.units.values()]
    places = [f"{each.name} at {spot(each.at)}." for each in battle.objectives]
    places += [f"{piece.name} at {spot(piece.centre)}." for piece in battle.terrain]
    return " ".join([f"VoidSiege map. {_title(battle)}.", *units, *places])
