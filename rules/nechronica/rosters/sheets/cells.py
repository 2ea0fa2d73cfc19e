"""A row's timing, cost and range, as the fields of a maneuver. Each is None where it cannot be read."""

import re
from typing import get_args

from rules.nechronica.model.terms import TimingName, term
from rules.nechronica.rosters.sheets.effect_text import Fields, usual_timing
from rules.nechronica.rosters.sheets.sheet import Row, blank, plain


def timing(row: Row) -> Fields | None:
    name = term(plain(row.timing))
    return {"timing": name} if name in get_args(TimingName) else None


def cost(row: Row) -> Fields | None:
    words = plain(row.cost)
    if blank(words) or term(words) == "auto":
        return {"cost": 0}
    if found := re.fullmatch("狂気点?([1-4]?)点?", words):
        return {"cost": 0, "cost_madness": int(found[1] or 1)}
    if re.fullmatch("基(本(パーツ)?)?1", words):
        return {"cost": 0, "cost_part": "basic"}
    # In “3(2)” and “2-1” the second figure is a discount, which the part that gives it applies.
    found = re.fullmatch(r"[Cc]?([01]?[0-9]|20)(\([0-9]\)|-[0-9])?", words)
    return {"cost": int(found[1])} if found else None


def reach(row: Row) -> Fields | None:
    words = plain(row.range).casefold()
    if blank(words) or words in ("自身", "自分", "self"):
        return {"range": "self"}
    if words in ("効果参照", "参照", "special"):
        return {"range": "special"}
    found = re.fullmatch("r?([0-4])(?:[-ー]([0-4]))?", words)
    if not found or (found[2] or found[1]) < found[1]:
        return None
    return {"range": "-".join(dict.fromkeys(filter(None, found.groups())))}


def columns(row: Row) -> list[tuple[str, str, Fields | None]]:
    """Each column's title, what was typed in it, and what that means."""
    return [("timing", row.timing, timing(row)), ("cost", row.cost, cost(row)), ("range", row.range, reach(row))]


def chosen_timing(row: Row) -> str | None:
    """Auto is the site's default, so it says nothing."""
    read = timing(row)
    return read["timing"] if read and read["timing"] != "auto" else None


def likely_timing(row: Row) -> str:
    """A row with a cost is no Auto, so if its timing was never set, its effect tells it."""
    by_its_effect = None if blank(row.cost) else usual_timing(row.effect)
    return chosen_timing(row) or by_its_effect or "auto"
