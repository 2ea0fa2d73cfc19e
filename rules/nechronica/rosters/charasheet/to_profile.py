"""A sheet as a profile, with a note for everything that was guessed or left out."""

from engine.common.markup import listing, tidy
from engine.common.names import find
from engine.common.refusal import Refusal
from rules.nechronica.model import catalogue
from rules.nechronica.model.profiles import MAX_FETTERS, MAX_PARTS, FetterEntry, PartEntry, Profile
from rules.nechronica.model.terms import AREAS, MAD, TREASURE, AreaName, term
from rules.nechronica.model.vocabulary import Modify
from rules.nechronica.rosters.charasheet.rows import fitting, is_treasure, short
from rules.nechronica.rosters.charasheet.sheet import Sheet, blank, number, quoted

_BASE_AP, _NEW_FETTER, _MAX_MEMORIES = 6, 3, 50


def to_profile(sheet: Sheet, source: str) -> tuple[Profile, list[str]]:
    notes = list(sheet.notes)
    name = _name(sheet, source, notes)
    fittings = []
    for row in sheet.rows:
        if tidy(row.name):
            fittings.append(fitting(row, notes))
        elif not blank(row.effect):
            notes.append(f"A maneuver with no name is left out: {quoted(row.effect)}.")
    parts = [entry for entry in fittings if entry.location]
    skills = [entry for entry in fittings if not entry.location]
    if not parts:
        raise Refusal(f"{source} has no parts. Give each part a location on the sheet, then export it again.")
    fetters = _fetters(sheet, parts, source, notes)
    for noun, count, limit in (
        ("parts", len(parts), MAX_PARTS),
        ("skills", len(skills), MAX_PARTS),
        ("fetters", len(fetters), MAX_FETTERS),
        ("Memory Fragments", sheet.memories, _MAX_MEMORIES),
    ):
        if count > limit:
            raise Refusal(f"{source} has {count} {noun}; the limit is {limit}.")
    _compare_ap(sheet, fittings, notes)
    area = _area(sheet, notes)
    profile = Profile.model_validate(
        {"name": name, "basic": False, "area": area, "parts": parts, "skills": skills}
        | {"fetters": fetters, "memories": sheet.memories}
    )
    return profile, list(dict.fromkeys(notes))


def _name(sheet: Sheet, source: str, notes: list[str]) -> str:
    if tidy(sheet.name):
        return short(sheet.name, notes)
    if not tidy(sheet.title):
        raise Refusal(f"{source} has neither a character name nor a title. Add one, then export it again.")
    notes.append("The sheet has no character name, so its title is used.")
    return short(sheet.title, notes)


def _area(sheet: Sheet, notes: list[str]) -> AreaName | None:
    area = next((area for area in AREAS if area == term(tidy(sheet.area))), None)
    if area is None and not blank(sheet.area):
        notes.append(f"The starting area {quoted(sheet.area)} was not understood, and is left out.")
    return area


def _fetters(sheet: Sheet, parts: list[PartEntry], source: str, notes: list[str]) -> list[FetterEntry]:
    treasures = [part.name for part in parts if TREASURE in (part.name, part.like)]
    fetters: list[FetterEntry] = []
    for row in sheet.fetters:
        if blank(row.toward):
            continue
        toward = TREASURE if is_treasure(row.toward) else short(row.toward, notes)
        entry = catalogue.find_fetter(tidy(row.type))
        if toward != TREASURE and find(toward, treasures) and entry and entry.name == "Dependent":
            notes.append(f"The fetter toward {toward} is taken to be the one toward the Treasure.")
            toward = TREASURE
        madness = _NEW_FETTER if blank(row.madness) else number(row.madness)
        if madness is None or madness > MAD:
            raise Refusal(f"{source}: the fetter toward {toward} has {quoted(row.madness)} Madness Points, not 0 to 4.")
        if entry is None and toward != TREASURE:
            notes.append(f"The fetter toward {toward} is left out: its type {quoted(row.type)} is unknown.")
        elif find(toward, [fetter.toward for fetter in fetters]):
            notes.append(f"A second fetter toward {toward} is left out.")
        else:
            if entry is None:
                notes.append(f"The Treasure's fetter has the unknown type {quoted(row.type)}, so it is Dependent.")
            elif twins := [t.name for t in catalogue.fetters().values() if t != entry and find(row.type, [t.japanese])]:
                notes.append(f"The fetter toward {toward} is read as {entry.name}; it could also be {listing(twins)}.")
            if blank(row.madness):
                notes.append(f"The fetter toward {toward} shows no Madness Points, so it starts at {madness}.")
            fetters.append(FetterEntry(toward=toward, type=entry.name if entry else "Dependent", madness=madness))
    # The site gives every sheet a Treasure fetter, even an enemy's.
    if all(map(blank, sheet.classes)) and not treasures and [fetter.toward for fetter in fetters] == [TREASURE]:
        notes.append("With no position, class or Treasure, this looks like a pawn. Its Treasure fetter is left out.")
        return []
    return fetters


def _compare_ap(sheet: Sheet, fittings: list[PartEntry], notes: list[str]) -> None:
    ours = _BASE_AP + sum(_ap_bonus(entry) for entry in fittings if not entry.broken)
    if not blank(sheet.max_ap) and number(sheet.max_ap) != ours:
        notes.append(
            f"The sheet gives max AP as {quoted(sheet.max_ap)}, but its unbroken parts and skills make {ours}. "
            "The referee goes by the parts and skills."
        )


def _ap_bonus(entry: PartEntry) -> int:
    maneuver = entry if entry.effects or entry.manual else catalogue.maneuvers()[entry.like or entry.name]
    modifiers = [effect for effect in maneuver.standing if isinstance(effect, Modify) and effect.stat == "max-ap"]
    return sum(m.by for m in modifiers if m.whose in ("own", "sisters") and not (m.when or m.per or maneuver.when))
