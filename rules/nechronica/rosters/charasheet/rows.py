"""One row of a sheet as a part or skill: by its name, else by its effect text, else left to the Necromancer."""

import re
from contextlib import suppress

from pydantic import ValidationError

from engine.common.markup import listing, tidy
from engine.common.names import MAX_NAME
from engine.common.typed_text import normalise
from rules.nechronica.model import catalogue
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.profiles import PartEntry
from rules.nechronica.model.terms import LOCATIONS, TREASURE, term
from rules.nechronica.rosters.charasheet.effect_text import Fields, understand
from rules.nechronica.rosters.charasheet.sheet import SKILL, Row, blank, plain, quoted

_TIMINGS = ("auto", "action", "rapid", "check", "damage")
_MAX_TEXT = 500


def fitting(row: Row, notes: list[str]) -> PartEntry:
    """A skill comes back with no location."""
    entry, renamed = _entry(row)
    name = entry.name if entry and not renamed else short(row.name, notes)
    fields: Fields = {"name": name, "spent": row.spent}
    if location := _location(row, name, entry, notes):
        fields |= {"location": location, "broken": row.broken}
    elif row.broken:
        notes.append(f"{name} is marked as broken, but a skill cannot break.")
    if entry is None:
        return _home_made(row, fields, notes)
    if renamed:
        fields["like"] = entry.name
        notes.append(f"{name} is taken to be {entry.name} under another name.")
    if differences := _differences(row, entry):
        notes.append(f"{name} follows the published rules, not the sheet's {listing(differences)}.")
    return PartEntry(**fields)


def short(typed: str, notes: list[str]) -> str:
    name = tidy(typed)
    if len(name) > MAX_NAME:
        notes.append(f"{quoted(name)} is shortened to {MAX_NAME} characters.")
    return name[:MAX_NAME].rstrip()


def is_treasure(typed: str) -> bool:
    """The word leads or stands apart, as in “たからもの(絵本)”, and is not the start of a sentence about Treasures."""
    return bool(re.search(r"(^|[【「(\[:])(たからもの|宝物|タカラモノ)($|\W)", plain(typed)))


def _entry(row: Row) -> tuple[Maneuver | None, bool]:
    """The catalogue entry, and whether the player has a name of her own for it."""
    named = catalogue.find_maneuver(plain(row.name).strip("【】「」[]"))
    # A Treasure may be named for an object that is also a weapon.
    if is_treasure(row.name) or (is_treasure(row.effect[:8]) and row.slot != SKILL):
        return catalogue.maneuvers()[TREASURE], named is None or named.name != TREASURE
    if named := named or catalogue.find_maneuver(plain(row.name).rstrip("0123456789")):
        return named, False
    pieces = re.split(r"[()【】「」\[\]:/]", normalise(row.name))
    hinted = {entry.name: entry for piece in [*pieces, row.effect] if (entry := catalogue.find_maneuver(piece))}
    # An effect such as “移動1” may spell a pawn's maneuver without being it, and two hints settle nothing.
    entries = [entry for entry in hinted.values() if entry.category != "pawn"]
    return (entries[0], True) if len(entries) == 1 else (None, False)


def _location(row: Row, name: str, entry: Maneuver | None, notes: list[str]) -> str | None:
    if entry and entry.category in ("position", "class"):
        if row.slot in LOCATIONS:
            notes.append(f"{name} is a skill, so it is not fitted to the {row.slot}.")
        return None
    if row.slot in LOCATIONS:
        if entry and entry.location not in (None, row.slot):
            notes.append(f"{name} is fitted to the {row.slot} as on the sheet; its usual place is {entry.location}.")
        return row.slot
    if entry is None or entry.category == "pawn":
        if row.slot == SKILL:
            return None
        if entry is None:
            notes.append(f"{name} has no location on the sheet, so it is taken to be a skill.")
            return None
    location = entry.location or "Torso"
    notes.append(f"{name} is a part with no location on the sheet, so it is fitted to the {location}.")
    return location


def _timing(row: Row) -> Fields | None:
    timing = term(plain(row.timing))
    return {"timing": timing} if timing in _TIMINGS else None


def _cost(row: Row) -> Fields | None:
    if blank(row.cost):
        return {"cost": 0}
    if found := re.fullmatch("狂気点?([1-4])点?", plain(row.cost)):
        return {"cost": 0, "cost_madness": int(found[1])}
    return {"cost": int(found[0])} if (found := re.fullmatch("[01]?[0-9]|20", plain(row.cost))) else None


def _range(row: Row) -> Fields | None:
    words = plain(row.range)
    if blank(words) or words in ("自身", "自分"):
        return {"range": "self"}
    if words == "効果参照":
        return {"range": "special"}
    found = re.fullmatch("([0-4])(?:[-ー]([0-4]))?", words)
    if not found or (found[2] or found[1]) < found[1]:
        return None
    return {"range": "-".join(dict.fromkeys(filter(None, found.groups())))}


def _columns(row: Row) -> list[tuple[str, str, Fields | None]]:
    return [("timing", row.timing, _timing(row)), ("cost", row.cost, _cost(row)), ("range", row.range, _range(row))]


def _differences(row: Row, entry: Maneuver) -> list[str]:
    """Where the sheet clearly says something else. A paraphrase that we cannot read is no news."""
    differences = [
        f"{column} {quoted(term(typed))}"
        for column, typed, read in _columns(row)
        if read
        and not blank(typed)
        and not (column == "range" and (entry.timing == "auto" or read["range"] == "special"))
        and any(getattr(entry, key) != value for key, value in read.items())
    ]
    if (read := understand(row.effect, entry.timing)) and entry.effects:
        published = [effect.model_dump() for effect in entry.all_effects]
        if not any(all(_same(ours.get(k), v) for k, v in read["effects"][0].items()) for ours in published):
            differences.append(f"effect {quoted(row.effect)}")
    return differences


def _same(ours: object, theirs: object) -> bool:
    return set(ours) == set(theirs) if isinstance(ours, list) and isinstance(theirs, list) else ours == theirs


def _home_made(row: Row, fields: Fields, notes: list[str]) -> PartEntry:
    name, unread = fields["name"], []
    for column, typed, read in _columns(row):
        fields |= read or {}
        if read is None:
            unread.append(f"{column} {quoted(typed)}")
    effect = None if unread else understand(row.effect, fields["timing"])
    if effect and _in_reach(effect, row, fields["range"]):
        # Numbers beyond the vocabulary's limits are left to the Necromancer too.
        with suppress(ValidationError):
            understood = PartEntry(**fields, **effect, text=tidy(row.effect))
            notes.append(f"{name} is not in the catalogue. It is read as: {_described(effect)}.")
            return understood

    text = tidy(f"({', '.join(unread)}) {row.effect}" if unread else row.effect)
    unclear = listing(unread) if unread else f"effect {quoted(row.effect)}"
    reason = f"its {unclear} could not be read" if text else "it has no effect text"
    notes.append(f"{name} is not in the catalogue and {reason}. The Necromancer applies it by hand.")
    if len(text) > _MAX_TEXT:
        notes.append(f"The text of {name} is shortened to {_MAX_TEXT} characters.")
    return PartEntry(**fields, manual=True, text=text[:_MAX_TEXT])


def _in_reach(read: Fields, row: Row, reach: str) -> bool:
    """Whether the range says enough about whom the effect is for."""
    do = read["effects"][0]["do"]
    if do in ("attack", "hinder", "hinder-move"):
        return reach[0].isdigit()
    if do in ("modify", "boost"):
        return reach == "self"
    return reach != "special" and not (do == "support" and blank(row.range))


def _described(read: Fields) -> str:
    effect = read["effects"][0]
    if effect["do"] == "attack":
        numbers = [f"chain {effect['chain']}"] if "chain" in effect else []
        numbers += [f"{effect['hit']:+} to hit"] if "hit" in effect else []
        return ", ".join([f"{effect['type']} attack {effect['damage']}", *effect["extras"], *numbers])
    if effect.get("stat") == "max-ap":
        return f"max AP {effect['by']:+}"
    if effect["do"] in ("modify", "boost"):
        attacks = effect.get("attacks") or read.get("attacks") or ["all"]
        return f"{listing(attacks)} damage dealt {effect['by']:+}"
    least = f"{effect['least']} to " if effect.get("least") else ""
    cancels = [f"cancels {extra}" for extra in effect.get("cancels", [])]
    return ", ".join([f"{effect['do'].replace('-', ' ')} {least}{effect['by']}", *cancels])
