"""A Doll's fetters, as her sheet gives them."""

from engine.common.markup import tidy
from engine.common.names import find
from engine.common.refusal import Refusal
from rules.nechronica.model import catalogue
from rules.nechronica.model.profiles import FetterEntry, PartEntry
from rules.nechronica.model.terms import MAD, TREASURE
from rules.nechronica.model.words import listing, tr
from rules.nechronica.rosters.sheets.creature import Creature
from rules.nechronica.rosters.sheets.recognise import is_treasure
from rules.nechronica.rosters.sheets.rows import short
from rules.nechronica.rosters.sheets.sheet import FetterRow, blank, number, quoted

_NEW_FETTER = 3
_TABLES = ("sister", "enemy", "neutral")
"""In the order of the site's codes, which start at 1."""


def read(creature: Creature, parts: list[PartEntry], notes: list[str]) -> list[FetterEntry]:
    treasures = [part.name for part in parts if part.like == TREASURE]
    fetters: list[FetterEntry] = []
    for row in creature.sheet.fetters:
        if blank(row.toward):
            continue
        toward = TREASURE if is_treasure(row.toward) else short(row.toward, notes)
        kind = _type(row, toward, notes)
        if toward != TREASURE and find(toward, treasures) and kind == "Dependent":
            notes.append(tr("The fetter toward {toward} is taken to be the one toward the Treasure.", toward=toward))
            toward = TREASURE
        madness = _NEW_FETTER if blank(row.madness) else number(row.madness)
        if madness is None or madness > MAD:
            raise Refusal(
                tr(
                    "{source}: the fetter toward {toward} has {quoted} Madness Points, not 0 to 4.",
                    source=creature.source,
                    toward=toward,
                    quoted=quoted(row.madness),
                )
            )
        if kind is None and toward != TREASURE:
            notes.append(
                tr(
                    "The fetter toward {toward} is left out: its type {quoted} is unknown.",
                    toward=toward,
                    quoted=quoted(row.type),
                )
            )
        elif find(toward, [fetter.toward for fetter in fetters]):
            notes.append(tr("A second fetter toward {toward} is left out.", toward=toward))
        else:
            if blank(row.madness):
                notes.append(
                    tr(
                        "The fetter toward {toward} shows no Madness Points, so it starts at {madness}.",
                        toward=toward,
                        madness=madness,
                    )
                )
            fetters.append(FetterEntry(toward=toward, type=kind or "Dependent", madness=madness))
    if not any(fetter.toward == TREASURE for fetter in fetters):
        notes.append(
            tr(
                "The sheet has no fetter toward her Treasure, so she has a new one at {new_fetter} MP.",
                new_fetter=_NEW_FETTER,
            )
        )
        fetters.insert(0, FetterEntry(toward=TREASURE, type="Dependent", madness=_NEW_FETTER))
    return fetters


def _type(row: FetterRow, toward: str, notes: list[str]) -> str | None:
    """The word decides. The site's code tells apart two types with one word, and stands in for an unknown word."""
    codes = dict(enumerate((name for table in _TABLES for name in catalogue.fetter_tables()[table]), 1))
    coded = codes.get(number(row.code) or 0)
    entry = catalogue.find_fetter(tidy(row.type))
    if entry is None:
        return coded
    alike = [each.name for each in catalogue.fetters().values() if find(row.type, [each.japanese])]
    if coded in alike:
        return coded
    if others := [name for name in alike if name != entry.name]:
        notes.append(
            tr(
                "The fetter toward {toward} is read as {entry}; it could also be {others}.",
                toward=toward,
                entry=entry.name,
                others=listing(others),
            )
        )
    return entry.name
