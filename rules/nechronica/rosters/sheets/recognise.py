"""Finding the catalogue entry that a row stands for.

An entry's own name is trusted. Any other likeness holds only if the row's effect does not say otherwise, because
home-made pawns reuse the books' names with other figures.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from engine.common.names import fold
from engine.common.typed_text import normalise
from rules.nechronica.model import catalogue, spellings
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.terms import TREASURE
from rules.nechronica.rosters.sheets import cells, effect_text
from rules.nechronica.rosters.sheets.sheet import SKILL, Row, plain

_ORNAMENTS = "【】「」[]★☆◆◇■□●○・*※"
_BRACKETS = re.compile(r"[()【】「」《》\[\]:/=]")
_EQUIVALENT = re.compile("(相当品?|扱い|互換)$")
_KANJI = "[一-龯]"
_UNVOICED = str.maketrans("ぁぃぅぇぉっゃゅょ", "あいうえおつやゆよ", "\u3099\u309aー")


def entry_for(row: Row) -> Maneuver | None:
    # A Treasure may be named for an object that is also a weapon.
    marks = [row.name] if row.slot == SKILL else [row.name, row.effect[:8], row.origin]
    if any(map(is_treasure, marks)):
        return catalogue.maneuvers()[TREASURE]
    if entry := catalogue.find_maneuver(bare(row.name)):
        return entry
    for likely in _likenesses(row):
        if agreeing := [entry for entry in likely if not _says_otherwise(row, entry)]:
            return next((entry for entry in agreeing if entry.timing == cells.chosen_timing(row)), agreeing[0])
    return None


def bare(name: str) -> str:
    """Without ornaments, or the number of a copy."""
    return plain(name[:100]).strip(_ORNAMENTS).rstrip("0123456789")


def is_treasure(typed: str) -> bool:
    """The word leads or stands apart, as in “たからもの(絵本)”, and is not the start of a sentence about Treasures."""
    return bool(re.search(r"(^|[【「(\[:])(たからもの|宝物|タカラモノ|Treasure)($|\W)", plain(typed)))


def is_on_the_treasure_table(name: str) -> bool:
    table = {_unvoiced(each) for each in spellings.names()["treasures"]}
    return any(_unvoiced(piece) in table for piece in _pieces(name))


def contradicts(row: Row, entry: Maneuver) -> bool:
    """Whether the row's effect gives a figure that the entry does not have. A paraphrase says nothing."""
    understood = effect_text.understand(row.effect, entry.timing)
    read = understood or effect_text.understand(row.effect, effect_text.usual_timing(row.effect) or "auto")
    if read is None or (entry.manual and not entry.all_effects):
        return False
    stated = read["effects"][0]
    published = [effect.model_dump() for effect in entry.all_effects]
    return not any(all(_within(value, ours.get(key)) for key, value in stated.items()) for ours in published)


def is_named(name: str, entry: Maneuver) -> bool:
    """Whether the name says outright that it is this entry, so that nothing had to be guessed."""
    return any(entry in _listed(_EQUIVALENT.sub("", piece)) for piece in _pieces(name))


def _says_otherwise(row: Row, entry: Maneuver) -> bool:
    """An effect that fits neither the entry's timing nor the row's was typed on the wrong line."""
    fits = any(effect_text.understand(row.effect, timing) for timing in (entry.timing, cells.likely_timing(row)))
    return fits and contradicts(row, entry)


def _within(stated: object, published: object) -> bool:
    """Sheets often leave out an extra effect."""
    if isinstance(stated, list) and isinstance(published, list):
        return set(stated) <= set(published)
    return stated in (None, published)


def _likenesses(row: Row) -> Iterator[list[Maneuver]]:
    """Entries that the row may stand for, the surest first."""
    pieces = _pieces(row.name)
    yield spellings.also_called(bare(row.name))
    for piece in pieces:
        if _EQUIVALENT.search(piece):
            yield _listed(_EQUIVALENT.sub("", piece))
    yield [entry for piece in pieces if (entry := catalogue.find_maneuver(piece))]
    for piece in pieces:
        yield spellings.also_called(piece)
    # An effect such as “移動1” may spell a pawn's maneuver without being it.
    named = catalogue.find_maneuver(_EQUIVALENT.sub("", plain(row.effect[:100])))
    if named and named.category != "pawn":
        yield [named]
    for piece in pieces:
        yield [entry for entry in _misspelt(piece) if cells.chosen_timing(row) in (None, entry.timing)]


def _pieces(name: str) -> list[str]:
    return [bare(piece) for piece in _BRACKETS.split(normalise(name[:100])) if bare(piece)]


def _listed(name: str) -> list[Maneuver]:
    entry = catalogue.find_maneuver(name)
    return [entry] if entry else spellings.also_called(name)


def _misspelt(name: str) -> list[Maneuver]:
    """The one entry that is spelt almost so, if there is just one."""
    sound = _unvoiced(name)
    found = _index(_without_okurigana).get(_without_okurigana(name), set())
    if not found and len(sound) >= 3:
        found = _index(_unvoiced).get(sound, set())
    # In a short name, one letter makes another word.
    if not found and len(sound) >= (4 if re.search(_KANJI, name) else 5):
        known = _index(_unvoiced)
        near = process.extract(sound, list(known), scorer=OSA.distance, score_cutoff=1, limit=None)
        found = {entry for spelling, _, _ in near for entry in known[spelling]}
    return [catalogue.maneuvers()[entry] for entry in found] if len(found) == 1 else []


def _unvoiced(name: str) -> str:
    """Without voicing, long vowels or small kana."""
    return unicodedata.normalize("NFD", fold(name)).translate(_UNVOICED)


def _without_okurigana(name: str) -> str:
    if len(re.findall(_KANJI, name)) < 2:
        return fold(name)
    return fold(re.sub(f"(?<={_KANJI})[ぁ-ん]{{1,2}}(?![ぁ-ん])", "", name))


@cache
def _index(key: Callable[[str], str]) -> dict[str, set[str]]:
    """The names of the entries that have each key."""
    index: dict[str, set[str]] = {}
    for entry in catalogue.maneuvers().values():
        for spelling in filter(None, [entry.japanese, *entry.aliases, *spellings.sheet_names(entry.name)]):
            index.setdefault(key(spelling), set()).add(entry.name)
    return index
