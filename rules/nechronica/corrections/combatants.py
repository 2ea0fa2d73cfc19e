"""Corrections to one combatant."""

from engine.common.language import later
from engine.common.names import find
from engine.common.refusal import Refusal
from engine.parts.corrections import number
from rules.nechronica.campaign import karma
from rules.nechronica.corrections.correction import BattleCorrection, Corrector
from rules.nechronica.declaring import fill_target
from rules.nechronica.declaring.legality import named
from rules.nechronica.model import catalogue
from rules.nechronica.model.battle import Fetter, Part
from rules.nechronica.model.events import Corrected, Ruling
from rules.nechronica.model.profiles import MAX_FETTERS
from rules.nechronica.model.screen import known_to
from rules.nechronica.model.spellings import other_names
from rules.nechronica.model.terms import MAD, term
from rules.nechronica.model.words import hint, listing, match, tr

_UNCHANGEABLE = {
    "broken": later("{unit} has no “{typed}” that could be broken. {hint}"),
    "repaired": later("{unit} has no “{typed}” that could be repaired. {hint}"),
    "spent": later("{unit} has no “{typed}” that could be spent. {hint}"),
    "refreshed": later("{unit} has no “{typed}” that could be refreshed. {hint}"),
}


def set_figure(field: Ruling, least: int, most: int) -> Corrector:
    def correct(correction: BattleCorrection) -> None:
        unit = correction.unit
        if field == "members" and unit.kind != "legion":
            raise Refusal(tr("{unit} is not a Legion.", unit=unit.name))
        before = getattr(unit, field)
        after = number(correction.value, before, least, most)
        setattr(unit, field, after)
        if field == "ap":
            unit.fresh = False
        correction.record(Corrected(what=field, unit=unit.name, before=before, after=after))
        if field == "memories" and unit.doll and after > before:
            karma.note_memory(correction.play, unit)

    return correct


def _says_yes(correction: BattleCorrection) -> bool:
    return match(correction.given.value or "yes", ["yes", "no"], tr("value"), other_names) == "yes"


def set_hidden(correction: BattleCorrection) -> None:
    unit = correction.unit
    unit.hidden = _says_yes(correction)
    if unit.hidden and unit.doll:
        raise Refusal(tr("Only a pawn can be hidden."))
    correction.record(Corrected(what="hidden" if unit.hidden else "not-hidden", unit=unit.name))


def set_broken_hearted(correction: BattleCorrection) -> None:
    unit = correction.unit
    unit.broken_hearted = _says_yes(correction)
    if unit.broken_hearted and not unit.doll:
        raise Refusal(tr("Only a Doll can be Broken-Hearted."))
    correction.record(Corrected(what="broken-hearted" if unit.broken_hearted else "not-broken-hearted", unit=unit.name))


def set_parts(field: str, state: bool, ruling: Ruling) -> Corrector:
    def changeable(part: Part) -> bool:
        return getattr(part, field) != state and not (part.skill and field == "broken")

    def correct(correction: BattleCorrection) -> None:
        unit = correction.unit
        done = []
        for typed in correction.words() or [correction.value]:
            copies = [unit.parts[index] for index in named(unit, typed)]
            located = [part for part in unit.parts if part.location == term(typed)]
            # A name means one copy, and a location all that is in it.
            changing = list(filter(changeable, copies))[:1] if copies else list(filter(changeable, located))
            if not changing:
                near = "" if copies or located else hint(typed, dict.fromkeys(part.name for part in unit.parts))
                raise Refusal(tr(_UNCHANGEABLE[ruling], unit=unit.name, typed=typed, hint=near).strip())
            for part in changing:
                setattr(part, field, state)
                if field == "broken":
                    part.lingers = None
                done.append(part.name)
        correction.record(Corrected(what=ruling, unit=unit.name, parts=[] if unit.hidden else done, count=len(done)))

    return correct


def set_area(correction: BattleCorrection) -> None:
    unit = correction.unit
    unit.area = fill_target.area(correction.value)
    correction.record(Corrected(what="area", unit=unit.name, name=unit.area))


def set_madness(correction: BattleCorrection) -> None:
    unit = correction.unit
    toward, _, figure = correction.value.rpartition(" ")
    fetters = {fetter.toward: fetter for fetter in unit.fetters}
    if not toward and len(fetters) != 1:
        raise Refusal(
            tr(
                "Write the fetter's object and a number, as in “Treasure 2”. {unit} has {fetters}.",
                unit=unit.name,
                fetters=listing(fetters),
            )
        )
    fetter = fetters[match(term(toward.strip(" ,")), fetters, tr("fetter"), other_names)] if toward else unit.fetters[0]
    before = fetter.madness
    fetter.madness = number(figure, before, 0, MAD)
    fetter.binding = fetter.madness >= MAD
    correction.record(
        Corrected(what="madness", unit=unit.name, name=fetter.toward, before=before, after=fetter.madness)
    )


def set_fetter(correction: BattleCorrection) -> None:
    unit, words = correction.unit, correction.words()
    entry = catalogue.find_fetter(words[-1]) if len(words) == 2 else None
    if entry is None or not unit.doll or len(words[0]) > 40:
        raise Refusal(tr("Write a Doll's fetter as its object and its type, as in “Bea, Trusting”."))
    known = [*(fetter.toward for fetter in unit.fetters), *known_to(correction.battle, None).units]
    toward = find(term(words[0]), known, other_names) or term(words[0])
    if fetter := unit.fetter(toward):
        fetter.type = entry.name
    elif len(unit.fetters) < MAX_FETTERS:
        unit.fetters.append(Fetter(toward=toward, type=entry.name, madness=3))
    else:
        raise Refusal(tr("A Doll can have at most {max_fetters} fetters.", max_fetters=MAX_FETTERS))
    correction.record(Corrected(what="fetter", unit=unit.name, name=toward, type=entry.name))
