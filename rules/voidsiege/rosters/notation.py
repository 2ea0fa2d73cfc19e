"""The headings and figures of a roster table, as wargamers write them."""

import re

from engine.common.language import keywords
from engine.common.names import fold
from engine.common.typed_text import normalise, split_list
from rules.voidsiege.model.words import find

keywords("rules", "weapon", "weapon rules")  # not shown
NEEDED = keywords("name", "models", "move", "resolve", "hp", "lock")
WEAPON = {
    "weapon": "name",
    "range": "range",
    "rof": "rof",
    "att": "att",
    "force": "force",
    "weapon rules": "rules",  # not shown
}  # not shown
"""A weapon's columns, and their keys in a roster file."""
PER_MODEL, PER_UNIT = "per model", "per unit"  # not shown
TO_AN_INCH = {"cm": 2.54, "mm": 25.4}
_LENGTHS = ("move", "range", "x", "y")
_WORDS = ("name", "weapon", "rules", "weapon rules")  # not shown
_HEADINGS = {  # not shown
    "name": "unit, unit name, squad, squad name",
    "models": "unit number, qty, quantity, count, size, unit size, model count, number of models, no of models, figs",
    "move": "m, mv, mov, movement, speed, spd",
    "resolve": "res, rsv",
    "hp": "hit points, health, wounds, w",
    "lock": "lk, lck, lock on",
    "cost": "threat, threat cost, threat points, tp, pts, pt, points, points cost, total cost, total points, unit cost",
    "shield": "shields, sh, shd, shld",
    "rules": "special rules, unit rules, special, abilities, keywords, traits",
    "x": "",
    "y": "",
    "weapon": "weapons, weapon name, wpn",
    "range": "rng, rg, weapon range",
    "rof": "rate of fire, shots",
    "att": "a, atk, atks, atts, attack, attacks",
    "force": "f, frc, str, strength, weapon force",
    "weapon rules": "weapon special rules, weapon special, weapon abilities, weapon keywords, weapon traits",
}
_COLUMNS = {fold(heading): name for name, others in _HEADINGS.items() for heading in (name, *split_list(others))}
_FIGURE = re.compile(
    r"'?[x×]?(\d{1,9}(?:[.,]\d{1,2}|\.\d{4,20}|\.000)?) ?(?:\"|''|′′|in\.?|inch(?:es)?|pts?|points?|tp|x|×|models?)?"
)
_ASIDE = re.compile(r"[(\[](.*)[)\]]|((?:\bper |/).*|\b(?:each|(?:in )?(?:cm|mm|inches))$)")
_MEASURES = {  # not shown
    "cm": "cm, in cm, cms, centimetres, centimeters",
    "mm": "mm, in mm, millimetres, millimeters",
    PER_MODEL: "per model, /model, each, ea, per figure, per fig, /fig, per mini",
    PER_UNIT: "per unit, /unit, unit, total, per squad",
    "inches": "in, ins, inch, inches, in inches, '', ′′",
    "": "+, x+, d6, d6+, dice, roll, to hit, target, no, number, max, base, optional, required, if any, vehicles",
}
_MEASURED = {fold(word): measure for measure, words in _MEASURES.items() for word in split_list(words)}
_TOTAL = re.compile(r"(grand |sub[ -]?)?totals?( points| cost)?|sum|合計|小計")
_ROLLS = ("lock", "resolve", "shield")
_MELEE = ("melee", "m", "cc", "close", "close combat", "combat")  # not shown


def column(heading: str) -> str:
    """The column that a heading stands for, or an empty string."""
    bare = re.sub(r"[:.*#]", "", _ASIDE.sub("", normalise(heading[:60]).casefold()))
    return _COLUMNS.get(fold(bare)) or find(bare, _HEADINGS) or ""


def measure(heading: str) -> str:
    """What a heading says that its figures are counted in, or an empty string if that is the game's own measure."""
    name, found = column(heading), _ASIDE.search(normalise(heading[:60]).casefold())
    aside = (found[1] or found[2] or "").strip('". ') if found else ""
    if not aside or not name or name in _WORDS or column(aside) == name:
        return ""
    said = _MEASURED.get(fold(aside), aside)
    own = "inches" if name in _LENGTHS else PER_UNIT if name in ("cost", "models") else PER_MODEL
    return "" if said == own else said


def can_convert(name: str, measure: str) -> bool:
    return measure in TO_AN_INCH if name in _LENGTHS else (name, measure) == ("cost", PER_MODEL)


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(normalise(cell).casefold().strip(":=* ")))


def mentions_total(cell: str) -> bool:
    return bool(re.search(r"\b(sub-?)?totals?\b|合計|小計", cell.casefold()))


def is_nothing(cell: str) -> bool:
    """A blank, a dash, a word for none, or the rule under a Markdown table's header."""
    return normalise(cell).casefold().strip("'-:ー") in ("", "n/a", "none", "なし")


def is_zero(cell: str) -> bool:
    return value("cost", cell) == 0


def is_nil(cell: str) -> bool:
    """A 0 or a dash, which is a figure where one is needed. A blank or “n/a” is not."""
    return is_zero(cell) or normalise(cell) == "-"


def is_melee(cell: str) -> bool:
    return normalise(cell).casefold() in _MELEE


def value(key: str, cell: str) -> object:
    """What a cell says. One that cannot be read is passed on as it is, to be refused by name."""
    if key.endswith("rules"):
        return split_list(cell.rstrip(".。"), also=";|/")
    if key in ("name", "weapon"):
        return cell
    figure = normalise(cell).casefold()
    if key in _ROLLS:
        figure = figure.removesuffix("+")
    found = _FIGURE.fullmatch(figure)
    return float(found[1].replace(",", ".")) if found else cell
