"""A creature's rows as parts and skills. Only a Doll has skills: a pawn's are parts, and break."""

import re
from collections import Counter

from rules.nechronica.model.profiles import PartEntry
from rules.nechronica.model.terms import LOCATIONS, KindName
from rules.nechronica.model.vocabulary import Modify
from rules.nechronica.model.words import listing, shown, tr
from rules.nechronica.rosters.sheets import book_enemies, recognise
from rules.nechronica.rosters.sheets.creature import Creature
from rules.nechronica.rosters.sheets.rows import Fitting
from rules.nechronica.rosters.sheets.sheet import SKILL, plain


def fit(creature: Creature, kind: KindName, notes: list[str]) -> tuple[list[PartEntry], list[PartEntry]]:
    """Its parts, and its skills or a Legion's maneuvers."""
    fittings = _with_her_treasure(creature.fittings, notes) if kind == "doll" else creature.fittings
    notes += [note for fitting in fittings for note in fitting.notes]
    _note_repeats(creature, notes)
    parts = [each for each in fittings if not _is_skill(each, kind)]
    skills = [each for each in fittings if _is_skill(each, kind)]
    if unplaced := [each.name for each in skills if kind == "doll" and not each.entry and each.row.slot != SKILL]:
        notes.append(tr("With no location on the sheet, taken to be skills: {unplaced}.", unplaced=listing(unplaced)))

    entries = [each.part for each in parts]
    if kind in ("doll", "savant"):
        entries = _placed(creature, parts, notes)
    broken = listing(each.name for each in parts if each.row.broken)
    if any(each.row.broken for each in parts):
        notes.append(
            tr("The sheet marks parts as broken, and she starts without them: {broken}.", broken=broken)
            if kind == "doll"
            else tr("The sheet marks parts as broken, and it starts whole all the same: {broken}.", broken=broken)
        )
    if kind != "doll":
        return entries, [each.part for each in skills]
    return (
        [_worn(entry, each, can_break=True) for entry, each in zip(entries, parts, strict=True)],
        [_worn(each.part, each, can_break=False) for each in skills],
    )


def ap_bonus(creature: Creature) -> int:
    """What its rows always add to max AP."""
    return sum(
        effect.by
        for fitting in creature.fittings
        for effect in fitting.maneuver.standing
        if isinstance(effect, Modify) and effect.stat == "max-ap" and effect.whose in ("own", "sisters")
        if not (effect.when or effect.per or fitting.maneuver.when)
    )


def _is_skill(fitting: Fitting, kind: KindName) -> bool:
    if kind != "doll":
        return kind == "legion"
    if fitting.category in ("home-made", "pawn"):
        return fitting.row.slot not in LOCATIONS
    return fitting.category in ("position", "class")


def _with_her_treasure(fittings: list[Fitting], notes: list[str]) -> list[Fitting]:
    """Many sheets do not mark it. It is then named from the book's table, or is her one part that does nothing."""
    idle = [
        each
        for each in fittings
        if not (each.entry or each.part.effects) and each.part.timing == "auto" and each.row.slot != SKILL
    ]
    treasures = [each for each in idle if recognise.is_on_the_treasure_table(each.name)]
    if not treasures and not any(each.category == "treasure" for each in fittings):
        treasures = [
            each for each in idle if each.row.slot in LOCATIONS and not re.search("[0-9]", plain(each.row.effect))
        ]
        if len(treasures) != 1:
            notes.append(tr("No part is marked as her Treasure. /roster edit can mark one, or add one."))
            return fittings
    return [each.as_treasure() if each in treasures else each for each in fittings]


def _placed(creature: Creature, parts: list[Fitting], notes: list[str]) -> list[PartEntry]:
    """A part with no location goes where the sample enemy has it, or else in its usual place."""
    entries, guessed = [], []
    copies = Counter[str]()
    for fitting in parts:
        location = fitting.row.slot
        if location not in LOCATIONS:
            theirs = book_enemies.locations(creature.likeness.enemy, fitting.maneuver) if creature.likeness else []
            usual = fitting.maneuver.location
            if theirs and (usual is None or usual not in theirs):
                usual = theirs[copies[str(theirs)] % len(theirs)]
                copies[str(theirs)] += 1
            location = usual or "Torso"
            guessed.append(f"{shown(fitting.name)} ({shown(location)})")
        entries.append(fitting.part.model_copy(update={"location": location}))
    if guessed:
        notes.append(
            tr("The sheet gives no location for {guessed}. /roster edit moves a part.", guessed=listing(guessed))
        )
    return entries


def _worn(entry: PartEntry, fitting: Fitting, can_break: bool) -> PartEntry:
    marks = {"broken": fitting.row.broken and can_break, "spent": fitting.row.spent}
    return entry.model_copy(update={mark: True for mark, is_set in marks.items() if is_set})


def _note_repeats(creature: Creature, notes: list[str]) -> None:
    """Converters are known to add a row twice. Basic parts and blanks come in pairs anyway."""
    if creature.likeness and creature.likeness.exact:
        return
    counts = Counter(each.name for each in creature.fittings if not each.blank and each.maneuver.name != "Bone")
    if repeated := [name for name, count in counts.items() if count > 1]:
        notes.append(tr("Listed more than once, and kept so: {repeated}.", repeated=listing(repeated)))
