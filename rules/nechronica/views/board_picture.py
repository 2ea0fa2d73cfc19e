"""The board as a picture: the Count track above the five areas, laid out for an upright phone."""

import re
from collections.abc import Sequence

from PIL import Image, ImageDraw

from engine.common.language import commas, sentences, trc
from engine.common.picture import Picture
from engine.render.drawing import MAX_ALT, fit, length, picture, undrawable, write
from rules.nechronica.model.battle import Battle, Combatant
from rules.nechronica.model.screen import known_to
from rules.nechronica.model.terms import AREAS, LOCATIONS, MAD
from rules.nechronica.model.words import shown, tr, trn
from rules.nechronica.views import descriptions, phrases
from rules.nechronica.views.phrases import labelled, noted, stopped

# Twice a phone's 390 points, so small text shows at 12.
WIDTH, TITLE, NAME, SMALL = 780, 36, 28, 24
MARGIN, GAP, LINE, CARD_HEIGHT = 12, 8, 40, 76
CARD_WIDTH = (WIDTH - 2 * MARGIN - GAP) // 2
PAPER, BAND, INK, FAINT, NOW, ALARM = "#17171c", "#2b2b34", "#f4f2ee", "#b4b2bc", "#ffd666", "#ff9d94"
DOLL, DOLL_CARD, PAWN, PAWN_CARD = "#8fd0ff", "#1c3850", "#ffb066", "#47301c"


def draw(battle: Battle) -> Picture:
    battle = known_to(battle, None)
    # The height is known only once everything is laid out, so the first pass draws on nothing.
    height = _Board(battle, Image.new("RGB", (1, 1))).paint()
    image = Image.new("RGB", (WIDTH, height), PAPER)
    _Board(battle, image).paint()
    return picture(image, _alt(battle), {number: name for name, number in _numbers(battle).items()})


class _Board:
    def __init__(self, battle: Battle, image: Image.Image) -> None:
        self.battle = battle
        self.image, self.pen = image, ImageDraw.Draw(image)
        self.y = MARGIN
        self.numbers = _numbers(battle)

    def paint(self) -> int:
        """Draws from the top down, and returns the height used."""
        self.write(MARGIN, self.y + 24, _title(self.battle), TITLE)
        x: float = WIDTH
        for doll, word in ((False, tr("Pawn")), (True, shown("Doll"))):
            x -= 48 + length(word, SMALL)
            self.token(x, self.y + 24, doll)
            self.write(x + 28, self.y + 24, word, SMALL, FAINT)
        self.y += 56
        if self.battle.round:
            self.track()
        for place, units in _places(self.battle).items():
            self.place(place, units)
        self.write(MARGIN, self.y + 16, tr("Parts left: Head, Arms, Torso, Legs. MP: Madness Points."), SMALL, FAINT)
        return self.y + 32 + MARGIN

    def track(self) -> None:
        count, standing = self.battle.count, self.battle.standing()
        self.band(tr("Count track (AP)"))
        for ap in sorted({unit.ap for unit in standing} | ({count} if count > 0 else set()), reverse=True):
            now = ap == count and count > 0
            if now:
                self.pen.rectangle((MARGIN, self.y + 2, MARGIN + 124, self.y + LINE - 2), NOW)
            colour = INK if ap > 0 else ALARM
            label = trc("Count track", "debt") if ap < 0 else ""
            if now:
                colour, label = PAPER, trc("Count track", "now")
            self.write(MARGIN + 6, self.y + LINE // 2, label, SMALL, colour)
            self.write(MARGIN + 118, self.y + LINE // 2, _signed(ap), NAME, colour, "rm")
            self.queue([unit for unit in standing if unit.ap == ap])
        self.y += GAP

    def queue(self, units: Sequence[Combatant]) -> None:
        left = x = MARGIN + 140.0
        for unit in units:
            name = self.numbers.get(unit.name) or _name(unit, SMALL, 266 if len(units) > 1 else 560)
            width = 28 + length(name, SMALL)
            if x + width > WIDTH - MARGIN:
                x, self.y = left, self.y + LINE - 6
            self.token(x, self.y + LINE // 2, unit.doll)
            self.write(x + 28, self.y + LINE // 2, name, SMALL)
            x += width + 20
        self.y += LINE
        self.pen.line((MARGIN, self.y, WIDTH - MARGIN, self.y), BAND, 2)

    def place(self, name: str, units: Sequence[Combatant]) -> None:
        self.band(name, "" if units else trc("area", "empty"))
        for start in range(0, len(units), 2):
            for column, unit in enumerate(units[start : start + 2]):
                self.card(MARGIN + column * (CARD_WIDTH + GAP), unit)
            self.y += CARD_HEIGHT + GAP

    def card(self, x: int, unit: Combatant) -> None:
        fill, edge = (DOLL_CARD, DOLL) if unit.doll else (PAWN_CARD, PAWN)
        if not unit.standing:
            fill, edge = PAPER, FAINT
        box = (x, self.y, x + CARD_WIDTH, self.y + CARD_HEIGHT)
        self.pen.rounded_rectangle(box, 18 if unit.doll else 0, fill, edge, 2)
        left, right, upper, lower = x + 12, x + CARD_WIDTH - 12, self.y + 22, self.y + 55

        ap = _ap(self.battle, unit)
        self.write(right, upper, ap, NAME, _ap_colour(self.battle, unit), "rm")
        self.token(left, upper, unit.doll)
        name = self.numbers.get(unit.name) or _name(unit, NAME, right - left - 36 - length(ap, NAME))
        self.write(left + 28, upper, name, NAME, INK if unit.standing else FAINT)

        pieces = [(_condition(unit), INK if unit.standing else FAINT)]
        if unit.standing and unit.has_locations:
            intact = {location: len(unit.intact(location)) for location in LOCATIONS}
            pieces = [(f"{shown(location)[0]}{parts}", INK if parts else ALARM) for location, parts in intact.items()]
        corner = _madness(unit) if unit.doll else shown(unit.kind.title())
        line = " ".join([*(words for words, _ in pieces), corner])
        # A Doll with very many parts needs smaller type, since no number may be cut off.
        size = min(SMALL, int(SMALL * (right - left - GAP) / length(line, SMALL)))
        self.write(right, lower, corner, size, ALARM if unit.broken_hearted or _mad(unit) else FAINT, "rm")
        at = float(left)
        for words, colour in pieces:
            self.write(at, lower, words, size, colour)
            at += length(f"{words} ", size)

    def band(self, name: str, aside: str = "") -> None:
        self.pen.rectangle((0, self.y, WIDTH, self.y + LINE), BAND)
        self.write(MARGIN, self.y + LINE // 2, name, NAME)
        self.write(WIDTH - MARGIN, self.y + LINE // 2, aside, SMALL, FAINT, "rm")
        self.y += LINE + GAP

    def token(self, x: float, y: float, doll: bool) -> None:
        if doll:
            self.pen.ellipse((x, y - 10, x + 20, y + 10), DOLL)
        else:
            self.pen.polygon([(x - 1, y + 10), (x + 10, y - 11), (x + 21, y + 10)], PAWN)

    def write(self, x: float, y: float, words: str, size: int, colour: str = INK, anchor: str = "lm") -> None:
        if words and y < self.image.height:  # The first pass only measures.
            write(self.image, (x, y), words, size, colour, anchor)


def _places(battle: Battle) -> dict[str, list[Combatant]]:
    """Who is shown under each heading: the standing first, and Dolls before pawns."""
    units = sorted(battle.units.values(), key=lambda unit: (not unit.standing, not unit.doll))
    places: dict[str, list[Combatant]] = {
        shown(area): [unit for unit in units if unit.status == "field" and unit.area == area] for area in AREAS
    }
    if escaped := [unit for unit in units if unit.status == "escaped"]:
        places[tr("Escaped")] = escaped
    return places


def _title(battle: Battle) -> str:
    if not battle.round:
        return tr("Before the battle")
    if battle.count > 0:
        return tr("Round {round}, Count {count}", round=battle.round, count=battle.count)
    return tr("Round {round}, end", round=battle.round)


def _numbers(battle: Battle) -> dict[str, str]:
    """A number for each name that cannot be drawn. Reserves are not counted, since a gap would give them away."""
    names = [unit.name for unit in battle.units.values() if unit.status in ("field", "escaped")]
    return {name: f"#{number}" for number, name in enumerate(undrawable(names), 1)}


def _name(unit: Combatant, size: int, width: float) -> str:
    """A closing number survives shortening, since it is all that tells copies of a pawn apart."""
    name = shown(unit.name)
    number = found[0] if (found := re.search(r" [0-9]{1,3}$", name)) else ""
    return fit(name.removesuffix(number), size, width - length(number, size)) + number


def _signed(number: int) -> str:
    return str(number).replace("-", "−")


def _ap(battle: Battle, unit: Combatant) -> str:
    return phrases.ap(_signed(unit.ap)) if unit.standing and (battle.round or not unit.fresh) else ""


def _ap_colour(battle: Battle, unit: Combatant) -> str:
    if unit.ap <= 0:
        return ALARM
    return NOW if unit.ap == battle.count else INK


def _condition(unit: Combatant) -> str:
    if unit.status == "escaped":
        return tr("Escaped")
    if not unit.standing:
        return tr("Annihilated") if unit.doll else trc("pawn", "Destroyed")
    return descriptions.strength(unit)


def _mad(unit: Combatant) -> int:
    return sum(fetter.madness >= MAD for fetter in unit.fetters)


def _madness(unit: Combatant) -> str:
    if unit.broken_hearted:
        return tr("Broken-Hearted")
    if not unit.fetters:
        return ""
    points = f"{sum(fetter.madness for fetter in unit.fetters)}/{MAD * len(unit.fetters)}"
    return tr("Mad {points}", points=points) if _mad(unit) else tr("MP {points}", points=points)


def _alt(battle: Battle) -> str:
    """The fullest account that fits: everything, then names and AP, then head counts."""
    for account in (_in_full, _in_brief, _in_numbers):
        places = [
            stopped(labelled(place, account(battle, units) or trc("area", "empty")))
            for place, units in _places(battle).items()
        ]
        alt = sentences(tr("Nechronica board. {title}.", title=_title(battle)), *places)
        if len(alt) <= MAX_ALT:
            break
    return alt


def _in_full(battle: Battle, units: Sequence[Combatant]) -> str:
    def notes(unit: Combatant) -> str:
        return commas(filter(None, [shown(unit.kind.title()), _ap(battle, unit), _condition(unit), _madness(unit)]))

    return commas(noted(unit.name, notes(unit)) for unit in units)


def _in_brief(battle: Battle, units: Sequence[Combatant]) -> str:
    return commas(noted(unit.name, _ap(battle, unit) or _condition(unit)) for unit in units)


def _in_numbers(battle: Battle, units: Sequence[Combatant]) -> str:
    present = [unit for unit in units if unit.standing or unit.status == "escaped"]
    dolls = sum(unit.doll for unit in present)
    pawns, fallen = len(present) - dolls, len(units) - len(present)
    counts = [trn("{n} Doll", "{n} Dolls", dolls)] if dolls else []
    counts += [trn("{n} pawn", "{n} pawns", pawns)] if pawns else []
    counts += [tr("{fallen} destroyed", fallen=fallen)] if fallen else []
    return commas(counts)
