"""Telling a Doll, a Savant, a Horror and a Legion apart. The sheet site has one form for all four."""

from dataclasses import dataclass

from engine.common.refusal import Refusal
from rules.nechronica.model.terms import KindName
from rules.nechronica.model.words import listing, shown, tr
from rules.nechronica.rosters.sheets import book_enemies, headings
from rules.nechronica.rosters.sheets.creature import Creature
from rules.nechronica.rosters.sheets.sheet import SKILL, plain

_WORDS: dict[str, KindName] = {
    "ドール": "doll",
    "サヴァント": "savant",
    "サバント": "savant",
    "ホラー": "horror",
    "レギオン": "legion",
}
_MOST_OF_A_BODY = 10
"""Of the 12 basic parts."""
_MOST_FOR_A_LEGION = 4


@dataclass(frozen=True)
class Guess:
    kinds: list[KindName]
    """More than one is a question for the player."""
    doubt: str = ""


def guess(creature: Creature, referee: bool | None) -> Guess:
    """`referee` says whether the Necromancer brings the sheet, if that is known."""
    _refuse_a_template(creature)
    _refuse_two_enemies(creature)
    kind = _by_its_rows(creature)
    if referee is False:
        _refuse_a_pawn(creature, kind)
        return Guess(["doll"])
    if creature.likeness and creature.likeness.sure:
        return Guess([kind])
    stated = [named for word, named in _WORDS.items() if word in plain(creature.sheet.race)]
    if stated and kind not in stated:
        return Guess(
            [stated[0], kind],
            tr("It calls itself a {stated}, but is built like a {kind}.", stated=stated[0].title(), kind=kind.title()),
        )
    if kind == "savant" and not creature.likeness:
        return _savant_unless_in_doubt(creature)
    return Guess([kind])


def _by_its_rows(creature: Creature) -> KindName:
    has_a_body = creature.has_four_locations or creature.basic_parts >= _MOST_OF_A_BODY
    if creature.classes and has_a_body and _has_a_dolls_skills(creature):
        return "doll"
    if creature.likeness:
        return creature.likeness.enemy.kind
    known = [each.maneuver for each in creature.fittings if each.entry or each.maneuver.effects]
    if len(creature.fittings) <= _MOST_FOR_A_LEGION and all(maneuver.timing != "auto" for maneuver in known):
        return "legion"
    return "savant" if creature.has_four_locations else "horror"


def _has_a_dolls_skills(creature: Creature) -> bool:
    return any(each.row.slot == SKILL or each.category == "position" for each in creature.fittings)


def _savant_unless_in_doubt(creature: Creature) -> Guess:
    namesake = headings.enemy_named(creature.sheet.name)
    if namesake and namesake.kind == "horror":
        return Guess(
            ["horror", "savant"],
            tr("It is named for a Horror, the {namesake}, but has four locations.", namesake=namesake.name),
        )
    if _has_a_dolls_skills(creature):
        return Guess(["doll", "savant"], tr("It has a Doll's skills, but no position."))
    if creature.classes and not any(each.category == "class" for each in creature.fittings):
        return Guess(["doll", "savant"], tr("It has a Doll's position, but no skills."))
    return Guess(["savant"])


def _refuse_a_template(creature: Creature) -> None:
    if len(creature.fittings) == creature.basic_parts >= _MOST_OF_A_BODY and not _is_surely_an_enemy(creature):
        raise Refusal(
            tr(
                "{source} is an empty template: it has only the basic parts, so it could be a Doll or a "
                "Savant. Fill it in, or give `kind` to bring it as it is.",
                source=creature.source,
            )
        )


def _refuse_two_enemies(creature: Creature) -> None:
    if _is_surely_an_enemy(creature):
        return
    named = {enemy.name: enemy for row in creature.headings if (enemy := headings.enemy_named(row.name))}
    enemies = list(named.values()) if len(named) > 1 else book_enemies.pair(creature.fittings)
    if enemies:
        both = listing(f"{shown(enemy.name)} ({shown(enemy.kind.title())})" for enemy in enemies)
        raise Refusal(
            tr(
                "{source} holds more than one enemy: {both}. Put each on a sheet of its own, or give `kind` "
                "to bring all its rows as one Savant, Horror or Legion.",
                source=creature.source,
                both=both,
            )
        )


def _refuse_a_pawn(creature: Creature, kind: KindName) -> None:
    has_no_body = kind in ("horror", "legion") and creature.basic_parts < _MOST_OF_A_BODY
    if kind != "doll" and (has_no_body or _is_surely_an_enemy(creature)):
        raise Refusal(
            tr(
                "{source} looks like a {kind}. Only the Necromancer brings pawns. If she is your Doll, "
                "import her with kind:doll.",
                source=creature.source,
                kind=kind.title(),
            )
        )


def _is_surely_an_enemy(creature: Creature) -> bool:
    return creature.likeness is not None and creature.likeness.sure
