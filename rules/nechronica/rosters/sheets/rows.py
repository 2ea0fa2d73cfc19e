"""One row of a sheet as a maneuver: by its name, else by its effect text, else left to the Necromancer."""

from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import ValidationError

from engine.common.language import ENGLISH, later, speaking
from engine.common.markup import tidy
from engine.common.names import MAX_NAME
from rules.nechronica.model import catalogue
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.profiles import PartEntry
from rules.nechronica.model.terms import TREASURE, term
from rules.nechronica.model.words import listing, shown, tr
from rules.nechronica.rosters.sheets import cells, effect_text, recognise
from rules.nechronica.rosters.sheets.effect_text import Fields
from rules.nechronica.rosters.sheets.sheet import Row, blank, quoted

_CELLS = {
    "timing": later("timing {quoted}"),
    "cost": later("cost {quoted}"),
    "range": later("range {quoted}"),
    "effect": later("effect {quoted}"),
}
_MAX_TEXT = 500


@dataclass
class Fitting:
    """A row that has been read. Whether it is a part or a skill, and where it goes, depends on the creature's kind."""

    row: Row
    part: PartEntry
    entry: Maneuver | None = None
    """The catalogue's, unless it is home-made."""
    notes: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.part.name

    @property
    def maneuver(self) -> Maneuver:
        return self.entry or self.part

    @property
    def category(self) -> str:
        return self.maneuver.category

    @property
    def blank(self) -> bool:
        """It does nothing but take a hit."""
        maneuver = self.maneuver
        return not (maneuver.all_effects or maneuver.manual or maneuver.on)

    def as_treasure(self) -> "Fitting":
        note = tr("{name} is taken to be her Treasure.", name=self.name)
        return Fitting(self.row, PartEntry(name=self.name, like=TREASURE), catalogue.maneuvers()[TREASURE], [note])


def read(row: Row) -> Fitting:
    notes: list[str] = []
    name = short(_unframed(tidy(row.name)), notes)
    entry = recognise.entry_for(row)
    if entry is None:
        return Fitting(row, home_made(row, name, notes), None, notes)
    if not recognise.is_named(name, entry):
        notes.append(tr("{name} is taken to be {entry}.", name=name, entry=entry.name))
    if differences := _differences(row, entry):
        notes.append(
            tr(
                "{name} follows the published rules, not the sheet's {differences}.",
                name=name,
                differences=listing(differences),
            )
        )
    return Fitting(row, PartEntry(name=name, like=entry.name), entry, notes)


def short(typed: str, notes: list[str]) -> str:
    name = tidy(typed)
    if len(name) > MAX_NAME:
        notes.append(tr("{quoted} is shortened to {max_name} characters.", quoted=quoted(name), max_name=MAX_NAME))
    return name[:MAX_NAME].rstrip()


def home_made(row: Row, name: str, notes: list[str]) -> PartEntry:
    fields: Fields = {"name": name}
    unread = []
    for column, typed, meaning in cells.columns(row):
        fields |= meaning or {}
        if meaning is None:
            unread.append((column, typed))
    words = "" if blank(row.effect) else tidy(row.effect)
    if fields.get("timing") == "auto":
        fields["timing"] = cells.likely_timing(row)
    if fields.get("timing") == "auto" and not unread:
        words = words or (f"max AP +{row.ap_bonus}" if row.ap_bonus else "")  # not shown
        if not words:
            notes.append(
                tr("{name} is not in the catalogue and has no effect text, so it only takes a hit.", name=name)
            )
            return PartEntry(name=name, effects=[])

    with speaking(ENGLISH):  # The text is stored.
        kept = ", ".join(f"{column} {quoted(typed)}" for column, typed in unread)
    text = tidy(f"({kept}) {words}" if unread else words)
    if len(text) > _MAX_TEXT:
        notes.append(tr("The text of {name} is shortened to {max_text} characters.", name=name, max_text=_MAX_TEXT))
    fields["text"] = text[:_MAX_TEXT]
    if understood := _understood(row, fields, words, has_unread_cells=bool(unread)):
        reading = effect_text.described(understood)
        notes.append(
            tr(
                "{name} is not in the catalogue. It is read as: {reading}. The Necromancer applies the rest by hand.",
                name=name,
                reading=reading,
            )
            if understood.manual
            else tr("{name} is not in the catalogue. It is read as: {reading}.", name=name, reading=reading)
        )
        return understood
    unclear = listing(tr(_CELLS[column], quoted=quoted(cell)) for column, cell in unread or [("effect", words)])
    notes.append(
        tr(
            "{name} is not in the catalogue and its {cells} could not be read. The Necromancer applies it by hand.",
            name=name,
            cells=unclear,
        )
        if text
        else tr(
            "{name} is not in the catalogue and it has no effect text. The Necromancer applies it by hand.", name=name
        )
    )
    return PartEntry(**fields, manual=True, effects=[])


def _understood(row: Row, fields: Fields, words: str, has_unread_cells: bool) -> PartEntry | None:
    read = effect_text.understand(words, fields.get("timing", ""))
    if read is None or "range" not in fields:
        return None
    effect = read["effects"][0]
    if has_unread_cells:
        if effect["do"] != "attack":
            return None
        read["manual"] = True
    if blank(row.range) and effect.get("type") in ("unarmed", "melee"):
        fields = fields | {"range": "0"}
    if _in_reach(effect["do"], row, fields["range"]):
        # Numbers beyond the vocabulary's limits are left to the Necromancer too.
        with suppress(ValidationError):
            return PartEntry(**fields, **read)
    return None


def _in_reach(do: str, row: Row, reach: str) -> bool:
    """Whether the range says enough about whom the effect is for."""
    if do in ("attack", "hinder", "hinder-move"):
        return reach[0].isdigit()
    if do in ("modify", "boost"):
        return reach in ("self", "0") if do == "modify" else reach == "self"
    return reach != "special" and not (do == "support" and blank(row.range))


def _unframed(name: str) -> str:
    inside = name.removeprefix("【").removesuffix("】").strip()
    return inside if inside and "【" not in inside and "】" not in inside else name


def _differences(row: Row, entry: Maneuver) -> list[str]:
    """Where the sheet clearly says something else."""
    differences = [
        tr(_CELLS[column], quoted=quoted(shown(term(typed))))
        for column, typed, meaning in cells.columns(row)
        if meaning
        and not blank(typed)
        and meaning not in ({"timing": "auto"}, {"range": "special"})
        and not (column == "range" and entry.timing == "auto")
        and any(getattr(entry, key) != value for key, value in meaning.items())
    ]
    if recognise.contradicts(row, entry):
        differences.append(tr("effect {quoted}", quoted=quoted(row.effect)))
    return differences
