"""A sheet as a roster: first what the creature was taken to be, then a note for all that was assumed."""

from pathlib import PurePath
from typing import Any

from engine.common.language import commas, later
from engine.common.markup import tidy
from engine.common.names import MAX_NAME, unused
from engine.common.refusal import Refusal
from engine.parts.rosters import Hints, Roster, Unclear
from engine.uploads.user_files import PASTED, validate
from rules.nechronica.model.profiles import (
    BASE_AP,
    MAX_FETTERS,
    MAX_MEMORIES,
    MAX_PARTS,
    Enemy,
    PartEntry,
    Profile,
    kind_named,
)
from rules.nechronica.model.terms import AREAS, KindName, term
from rules.nechronica.model.words import shown_class, tr, trn
from rules.nechronica.rosters import copies
from rules.nechronica.rosters.sheets import body, fetters, kinds, pawn_figures
from rules.nechronica.rosters.sheets import creature as creatures
from rules.nechronica.rosters.sheets.creature import Creature
from rules.nechronica.rosters.sheets.rows import short
from rules.nechronica.rosters.sheets.sheet import Sheet, blank, number, quoted


def to_roster(sheet: Sheet, source: str, hints: Hints) -> Roster:
    creature = creatures.read(sheet, source)
    if not creature.fittings:
        raise Refusal(
            tr(
                "{source} is empty: it has no parts or maneuvers, so it makes no Doll, Savant, Horror or "
                "Legion. Fill in its マニューバ table, then export it again.",
                source=source,
            )
        )
    if hints.kind:
        return _as_kind(creature, kind_named(hints.kind), hints)
    guess = kinds.guess(creature, hints.referee)
    if len(guess.kinds) == 1:
        return _as_kind(creature, guess.kinds[0], hints)
    if hints.number is not None or hints.threat is not None:
        guess = kinds.Guess([kind for kind in guess.kinds if kind != "doll"], guess.doubt)
    readings = {kind.title(): _as_kind(creature, kind, hints) for kind in guess.kinds}
    if len(readings) == 1:
        return readings.popitem()[1]
    one, other = readings
    raise Unclear(
        tr("Is {source} a {one} or a {other}? {doubt}", source=source, one=one, other=other, doubt=guess.doubt),
        readings,
    )


def _as_kind(creature: Creature, kind: KindName, hints: Hints) -> Roster:
    notes: list[str] = []
    likeness = creature.likeness
    enemy = likeness.enemy if likeness and likeness.enemy.kind == kind else None
    entry: dict[str, Any] = {"name": _name(creature, kind, enemy, hints, notes), "kind": kind, "basic": False}
    row_notes: list[str] = []
    parts, skills = body.fit(creature, kind, row_notes)
    entry |= {"parts": parts, "skills": skills}
    if kind == "doll":
        entry |= _of_a_doll(creature, parts, hints, notes)
    else:
        entry |= _of_a_pawn(creature, kind, enemy, hints, notes)
    if kind != "legion":
        _compare_ap(creature, notes)
    _check_limits(entry, creature.source)
    profile = validate(Profile, entry, creature.source)
    units = [profile] if kind == "legion" else copies.numbered(profile, hints.number, hints.taken)
    return Roster(
        [unit.model_dump(mode="json", exclude_unset=True) for unit in units],
        replace=False,
        notes=list(dict.fromkeys([*notes, *row_notes, *creature.notes])),
        summary=_summary(creature, profile),
    )


def _name(creature: Creature, kind: KindName, enemy: Enemy | None, hints: Hints, notes: list[str]) -> str:
    sheet = creature.sheet
    if tidy(sheet.name):
        return short(sheet.name, notes)
    if tidy(sheet.title):
        notes.append(tr("The sheet has no character name, so its title is used."))
        return short(sheet.title, notes)
    file = "" if creature.source in (PASTED, tr(PASTED)) else tidy(PurePath(creature.source).stem)[:MAX_NAME].strip()
    notes.append(tr("The sheet has no name. /roster edit can rename it."))
    # Two sheets without a name are not the same creature, so neither takes the other's place.
    return unused(enemy.name if enemy else file or kind.title(), hints.taken)


def _of_a_doll(creature: Creature, parts: list[PartEntry], hints: Hints, notes: list[str]) -> dict[str, Any]:
    if hints.number is not None or hints.threat is not None:
        raise Refusal(
            tr(
                "{source} is a Doll, and `number` and `threat` are for pawns. `kind` makes it one.",
                source=creature.source,
            )
        )
    if not parts:
        raise Refusal(
            tr(
                "{source} has no parts. Give each part a location on the sheet, then export it again.",
                source=creature.source,
            )
        )
    sheet = creature.sheet
    entry = {"fetters": fetters.read(creature, parts, notes), "newcomer": True, "classes": creature.classes}
    found: dict[str, Any] = {"area": _area(sheet, notes), "memories": sheet.memories, "favor": number(sheet.favor)}
    if not sheet.memories:
        notes.append(tr("The sheet lists no Memory Fragments, so she has the usual two."))
    if found["favor"]:
        notes.append(tr("Her {favor} Favor is taken to be unspent.", favor=found["favor"]))
    return entry | {key: value for key, value in found.items() if value}


def _of_a_pawn(
    creature: Creature, kind: KindName, enemy: Enemy | None, hints: Hints, notes: list[str]
) -> dict[str, Any]:
    entry: dict[str, Any] = {"like": enemy.name if enemy else None}
    if kind == "legion":
        entry["members"] = pawn_figures.members(creature, hints, notes)
        entry["base_ap"] = pawn_figures.legion_base_ap(creature, enemy, notes)
    entry["threat"] = hints.threat
    if hints.threat is None:
        entry["threat"] = pawn_figures.threat(creature, enemy, entry.get("members"), notes)
    # Limbo is the site's default, so it says nothing of where a pawn starts.
    area = _area(creature.sheet, notes)
    return entry if area == "Limbo" else entry | {"area": area}


def _area(sheet: Sheet, notes: list[str]) -> str | None:
    area = next((area for area in AREAS if area == term(tidy(sheet.area))), None)
    if area is None and not blank(sheet.area):
        notes.append(tr("The starting area {quoted} was not understood, and is left out.", quoted=quoted(sheet.area)))
    return area


def _compare_ap(creature: Creature, notes: list[str]) -> None:
    stated, ours = creature.sheet.max_ap, BASE_AP + body.ap_bonus(creature)
    if not blank(stated) and number(stated) != ours:
        notes.append(
            tr(
                "The sheet gives max AP as {quoted}, but its parts make {ours}. The parts count.",
                quoted=quoted(stated),
                ours=ours,
            )
        )


def _check_limits(entry: dict[str, Any], source: str) -> None:
    for refusal, count, limit in (
        (later("{source} has {count} parts; the limit is {limit}."), len(entry["parts"]), MAX_PARTS),
        (later("{source} has {count} skills; the limit is {limit}."), len(entry["skills"]), MAX_PARTS),
        (later("{source} has {count} fetters; the limit is {limit}."), len(entry.get("fetters", [])), MAX_FETTERS),
        (later("{source} has {count} Memory Fragments; the limit is {limit}."), entry.get("memories", 0), MAX_MEMORIES),
    ):
        if count > limit:
            raise Refusal(tr(refusal, source=source, count=count, limit=limit))


def _summary(creature: Creature, profile: Profile) -> str:
    figures = [
        trn("{n} member", "{n} members", profile.members)
        if profile.members
        else trn("{n} part", "{n} parts", len(profile.parts))
    ]
    figures += [trn("{n} skill", "{n} skills", len(profile.skills))] if profile.kind == "doll" else []
    figures.append(tr("max AP {ap}", ap=(profile.base_ap or BASE_AP) + body.ap_bonus(creature)))
    figures += [tr("Threat {threat}", threat=profile.threat)] if profile.threat else []
    if profile.classes:
        summary = later("{unit} is read as a {kind} ({classes}): {figures}.")
    elif not (profile.like and creature.likeness):
        summary = later("{unit} is read as a {kind}: {figures}.")
    elif creature.likeness.exact:
        summary = later("{unit} is read as a {kind}, the book's {enemy}: {figures}.")
    else:
        summary = later("{unit} is read as a {kind}, much like the book's {enemy}: {figures}.")
    return tr(
        summary,
        unit=profile.name,
        kind=str(profile.kind).title(),
        classes=commas(map(shown_class, profile.classes)),
        enemy=profile.like,
        figures=commas(figures),
    )
