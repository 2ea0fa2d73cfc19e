"""The Necromancer's screen: her pawns in full, and the rulings that fit the moment."""

from collections import Counter

from engine.common.answers import Suggestion
from engine.common.language import commas, keyword, later
from engine.common.markup import bold
from engine.common.stored import Seat
from engine.parts.corrections import Ruling, Screen
from rules.nechronica.model.battle import Battle, Combatant, Part
from rules.nechronica.model.screen import behind_screen
from rules.nechronica.model.terms import AREAS, MAD, NECROMANCER
from rules.nechronica.model.words import listing, shown, tr
from rules.nechronica.views import board, descriptions, phrases
from rules.nechronica.views.phrases import labelled, noted

_AREAS = [Suggestion(area) for area in AREAS]
_ENDINGS = {"victory": later("The Dolls win"), "defeat": later("The Dolls lose"), "escape": later("The Dolls get away")}
_MOST_DETAILED = 5
"""With more pawns than this, their parts would not fit one message, so each pawn's own page has them."""


def overview(battle: Battle, viewer: Seat) -> Screen:
    pawns = [unit for unit in battle.units.values() if not unit.doll]
    lines = [tr("**Your screen.** Only you see this.")]
    if viewer != NECROMANCER:
        lines = [tr("**Rulings.** I play the pawns, so these are yours to make.")]
    elif not pawns:
        lines.append(tr("You have no pawns yet. Add a sample enemy, or use /roster import."))
    elif not battle.under_way:
        lines.append(
            tr("The players learn of your pawns when the battle starts. Pick one to place, hide or hold it back.")
        )
    for pawn in pawns:
        heading = _heading(battle, pawn)
        detailed = len(pawns) <= _MOST_DETAILED and pawn.strength and (pawn.seat == viewer or not pawn.hidden)
        lines += ["", heading, _usable(pawn)] if detailed else [heading]
    if pawns:
        lines += ["", tr("Threat in all: {sum}", sum=sum(pawn.threat for pawn in pawns))]
    lines.append(tr("To win: {victory}", victory=phrases.victory(battle.victory)))
    dolls = [unit for unit in battle.units.values() if unit.doll]
    units = [Suggestion(unit.name, _state(battle, unit)) for unit in [*pawns, *dolls]]
    return Screen(lines, _for_the_battle(battle), units)


def page(battle: Battle, unit: Combatant, viewer: Seat) -> Screen:
    """On a phone the sheet's first line is out of sight of the buttons, so the unit's state is repeated by them."""
    lines = [board.sheet(battle, unit, viewer), "", _heading(battle, unit)]
    if behind_screen(battle, unit):
        lines.append(tr("The players do not know of {unit} yet.", unit=unit.name))
    if unit.hidden:
        lines.append(tr("It is hidden: the players see each of its parts only once it is used."))
    rulings = [*_placing(battle, unit), *_figures(battle, unit)]
    if unit.seat == viewer or not unit.hidden:
        rulings += _parts(unit)
    return Screen(lines, rulings)


def _state(battle: Battle, unit: Combatant) -> str:
    place = shown(unit.area) if unit.status == "field" else tr(board.AWAY[unit.status])
    notes = [shown(unit.kind.title()), place, descriptions.strength(unit)]
    if battle.under_way and unit.standing:
        notes.append(phrases.ap(unit.ap))
    return commas([*notes, tr("hidden")] if unit.hidden else notes)


def _heading(battle: Battle, unit: Combatant) -> str:
    return labelled(bold(shown(unit.name)), _state(battle, unit))


def _usable(pawn: Combatant) -> str:
    names = Counter(noted(part.name, tr("spent") if part.spent else "") for part in pawn.parts if not part.broken)
    return listing(name if copies == 1 else f"{name} ×{copies}" for name, copies in names.items())


def _for_the_battle(battle: Battle) -> list[Ruling]:
    rulings = []
    if battle.checks and len(battle.attacks) <= battle.checks[-1].depth:
        rulings.append(
            Ruling(later("Change the result"), "result", asks=later("The new result, or a change such as +1"), now=True)
        )
    elif battle.attacks and len(battle.attacks[-1].hits) == 1 and not battle.attacks[-1].applied:
        rulings.append(
            Ruling(later("Change the damage"), "damage", asks=later("The new damage, or a change such as -1"), now=True)
        )
    rulings.append(Ruling(later("Victory condition"), "victory", asks=later("What the Dolls must do to win")))
    rulings.append(Ruling(later("Karma goal"), "karma", asks=later("A goal for every Doll")))
    if goals := dict.fromkeys(karma.goal for karma in battle.campaign.karma):
        rulings.append(Ruling(later("Karma met"), "karma-met", choices=[Suggestion(goal) for goal in goals]))
    if battle.under_way:
        endings = [Suggestion(ending, tr(note), wording=keyword(ending)) for ending, note in _ENDINGS.items()]
        rulings.append(Ruling(later("End the battle"), "end", choices=endings))
    return rulings


def _placing(battle: Battle, unit: Combatant) -> list[Ruling]:
    if unit.status == "field":
        rulings = [
            Ruling(later("Move to") if battle.under_way else later("Place in"), "area", choices=_AREAS, at_hand=True)
        ]
        if not unit.doll:
            rulings.append(
                Ruling(later("Take off the field") if battle.under_way else later("Hold in reserve"), "remove")
            )
    else:
        rulings = [
            Ruling(
                later("Bring in at") if battle.under_way else later("Place in"), "enter", choices=_AREAS, at_hand=True
            )
        ]
    if not unit.doll:
        rulings.append(
            Ruling(later("Show its parts"), "hidden", "no")
            if unit.hidden
            else Ruling(later("Hide its parts"), "hidden")
        )
    return rulings


def _figures(battle: Battle, unit: Combatant) -> list[Ruling]:
    rulings = []
    if battle.under_way and unit.standing:
        rulings += [Ruling(later("AP +1"), "ap", "+1"), Ruling(later("AP −1"), "ap", "-1")]
    if unit.kind == "legion":
        rulings.append(Ruling(later("Members"), "members", asks=later("How many, or a change such as -2")))
    if more := [_nudge(each.toward, "+1") for each in unit.fetters if each.madness < MAD]:
        rulings.append(Ruling(later("Add madness"), "madness", choices=more))
    if less := [_nudge(each.toward, "-1") for each in unit.fetters if each.madness]:
        rulings.append(Ruling(later("Remove madness"), "madness", choices=less))
    if unit.doll:
        rulings.append(Ruling(later("Favor"), "favor", asks=later("Her Favor, or a change such as +4")))
    return rulings


def _nudge(toward: str, by: str) -> Suggestion:
    return Suggestion(f"{toward} {by}", wording=f"{shown(toward)} {by}")


def _parts(unit: Combatant) -> list[Ruling]:
    lists = {
        (later("Break parts"), "break"): unit.intact(),
        (later("Repair parts"), "repair"): [part for part in unit.parts if part.broken],
        (later("Refresh parts"), "refresh"): [part for part in unit.parts if part.spent],
    }
    return [Ruling(label, what, choices=_names(parts), several=True) for (label, what), parts in lists.items() if parts]


def _names(parts: list[Part]) -> list[Suggestion]:
    return list({part.name: Suggestion(part.name, shown(part.location or "")) for part in parts}.values())
