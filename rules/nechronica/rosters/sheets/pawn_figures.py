"""A pawn's Threat and a Legion's members and AP. The site has no box for the first two, so they are in free text."""

import math
import re

from engine.parts.rosters import Hints
from rules.nechronica.model.profiles import LEGION_AP, LEGION_SIZE, MAX_MEMBERS, Enemy
from rules.nechronica.model.words import tr
from rules.nechronica.rosters.sheets import body
from rules.nechronica.rosters.sheets.creature import Creature
from rules.nechronica.rosters.sheets.sheet import number, plain

_THREAT = r"悪意点?[:【(=は]?([0-9]{1,3}(?:\.[0-9])?)(?![0-9])[点】)]{0,2}"
_FOR_FIVE = "(?<![0-9])5体(?:で|につき|あたり|ごとに|毎に?)"
_PRICE_OF_FIVE = re.compile(f"{_THREAT}[で/(]5体|{_FOR_FIVE}{_THREAT}|悪意点?:?{_FOR_FIVE}([0-9]{{1,2}})")
_HEADS = re.compile("(?<![0-9.])([1-9][0-9]{0,2})体")
_UNTOUCHED_TOTALS = (6, 9)
"""What the site shows for max AP until it is edited."""


def members(creature: Creature, hints: Hints, notes: list[str]) -> int:
    if hints.number is not None:
        return hints.number
    counts = _head_counts(creature)
    if not counts:
        notes.append(
            tr(
                "The sheet gives no head count, so it has {legion_size} members. `number` sets another.",
                legion_size=LEGION_SIZE,
            )
        )
        return LEGION_SIZE
    if len(set(counts)) > 1:
        notes.append(tr("The sheet gives several head counts, and the first is used: {counts}.", counts=counts[0]))
    return counts[0]


def threat(creature: Creature, enemy: Enemy | None, members: int | None, notes: list[str]) -> int:
    """A Legion is priced by the five."""
    fives = math.ceil((members or 1) / LEGION_SIZE)
    remarks = _remarks(creature)
    if members and (price := _PRICE_OF_FIVE.search(remarks)):
        stated = float(price[1] or price[2] or price[3]) * fives
    elif found := re.search(_THREAT, remarks):
        counted = _head_counts(creature)[:1] if members else []
        stated = float(found[1]) * fives / math.ceil(max(counted, default=1) / LEGION_SIZE)
    elif enemy:
        if creature.likeness and not creature.likeness.exact:
            notes.append(
                tr("The sheet gives no Threat, so it has the {enemy}'s. `threat` sets another.", enemy=enemy.name)
            )
        return enemy.threat * fives
    else:
        notes.append(tr("The sheet gives no Threat. `threat` sets it."))
        return 0
    if not stated.is_integer():
        notes.append(tr("Its Threat of {stated:g} is rounded up.", stated=stated))
    return math.ceil(stated)


def legion_base_ap(creature: Creature, enemy: Enemy | None, notes: list[str]) -> int:
    """No part gives a Legion its AP, so only the sheet's total can."""
    total = number(creature.sheet.max_ap)
    usual = enemy.base_ap if enemy else LEGION_AP
    if total and not (enemy and total in _UNTOUCHED_TOTALS):
        return max(1, total - body.ap_bonus(creature))
    if total != usual:
        notes.append(tr("The sheet's max AP was never filled in, it seems, so it has the usual {usual}.", usual=usual))
    return usual


def _head_counts(creature: Creature) -> list[int]:
    counts = map(int, _HEADS.findall(_PRICE_OF_FIVE.sub("|", _remarks(creature))))
    return [count for count in counts if count <= MAX_MEMBERS]


def _remarks(creature: Creature) -> str:
    texts = [*creature.sheet.remarks, *(f"{row.name}|{row.effect}" for row in creature.headings), creature.sheet.name]
    return "|".join(plain(line) for text in texts for line in text.splitlines())
