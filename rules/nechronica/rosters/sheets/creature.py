"""What is on a sheet once its rows have been read, before its kind is settled."""

from dataclasses import dataclass
from functools import cached_property

from engine.common.markup import tidy
from rules.nechronica.model import spellings
from rules.nechronica.model.terms import LOCATIONS
from rules.nechronica.model.words import tr
from rules.nechronica.rosters.sheets import book_enemies, headings, rows
from rules.nechronica.rosters.sheets.book_enemies import Likeness
from rules.nechronica.rosters.sheets.rows import Fitting
from rules.nechronica.rosters.sheets.sheet import Row, Sheet, blank, quoted


@dataclass
class Creature:
    sheet: Sheet
    source: str
    """The file's name."""
    fittings: list[Fitting]
    headings: list[Row]
    notes: list[str]

    @cached_property
    def has_four_locations(self) -> bool:
        return {fitting.row.slot for fitting in self.fittings} >= set(LOCATIONS)

    @cached_property
    def basic_parts(self) -> int:
        return sum(fitting.category == "basic" for fitting in self.fittings)

    @cached_property
    def likeness(self) -> Likeness | None:
        return book_enemies.closest(self.fittings, self.has_four_locations)

    @cached_property
    def classes(self) -> list[str]:
        """The position, main class and subclass in English, as far as the sheet gives them."""
        found = []
        for typed, table in zip(self.sheet.classes, ("positions", "classes", "classes"), strict=False):
            name = spellings.class_name(tidy(typed))
            if name not in spellings.names()[table]:
                break
            found.append(name)
        return found


def read(sheet: Sheet, source: str) -> Creature:
    creature = Creature(sheet, source, [], [], list(sheet.notes))
    for row in sheet.rows:
        if headings.is_separator(row):
            if not blank(row.effect):
                creature.notes.append(tr("A maneuver with no name is left out: {quoted}.", quoted=quoted(row.effect)))
        elif headings.is_heading(row, sheet):
            creature.headings.append(row)
            creature.notes.append(tr("{quoted} is taken to be a heading, not a part.", quoted=quoted(row.name)))
        else:
            creature.fittings.append(rows.read(row))
    return creature
