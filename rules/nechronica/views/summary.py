"""A finished battle in figures: casualties, the deadliest combatant, and each side's luck."""

from collections import Counter
from collections.abc import Sequence
from itertools import dropwhile

from engine.common.language import later, sentences
from engine.timing.events import Event
from rules.nechronica.mechanics.check_and_damage import HITS
from rules.nechronica.model import events
from rules.nechronica.model.battle import Battle
from rules.nechronica.model.words import listing, tr, trn
from rules.nechronica.views import phrases

_SIDES = {True: later("the Dolls"), False: later("the pawns")}


def summary(battle: Battle, told: Sequence[Event]) -> list[str]:
    broken: Counter[str] = Counter()
    dealt: Counter[str] = Counter()
    rolls: dict[bool, list[events.Rolled]] = {True: [], False: []}
    attacker = None
    # What was lost in the story before the battle is no casualty of it.
    for event in dropwhile(lambda event: not isinstance(event, events.RoundBegan), told):
        if isinstance(event, events.Rolled) and event.kind == "attack" and event.first:
            attacker = battle.units.get(event.unit)
            rolls[bool(attacker and attacker.doll)].append(event)
        elif isinstance(event, events.Broke) and (victim := battle.units.get(event.unit)):
            broken[victim.name] += event.count
            if attacker and event.depth and attacker.opposes(victim):
                dealt[attacker.name] += event.count
    if not broken:
        return []
    lost = sum(count for name, count in broken.items() if battle.units[name].doll)
    fallen = [name for name in broken if not battle.units[name].strength]
    lines = [trn("**Casualties:** the Dolls lost {n} part.", "**Casualties:** the Dolls lost {n} parts.", lost)]
    if fallen:
        lines[0] = sentences(lines[0], tr("Destroyed: {fallen}.", fallen=listing(fallen)))
    for name, count in dealt.most_common(1):
        lines.append(tr("**Deadliest:** {name}, with {count} broken.", name=name, count=count))
    luck = [_luck(tr(_SIDES[dolls]), made) for dolls, made in rolls.items() if made]
    return [*lines, tr("**Luck,** in first rolls that hit: {luck}.", luck=phrases.semicolons(luck))] if luck else lines


def _luck(side: str, made: list[events.Rolled]) -> str:
    hits, expected = 0, 0.0
    for roll in made:
        needs = HITS - sum(bonus.by for bonus in roll.bonuses)
        hits += roll.dice[0] >= needs
        expected += min(10, max(0, 11 - needs)) / 10
    return tr("{side} {hits} against {expected:.1f} expected", side=side, hits=hits, expected=expected)


def on_average(ends: Sequence[Battle]) -> list[str]:
    dolls = [unit for battle in ends for unit in battle.units.values() if unit.doll]
    broken = sum(part.broken for doll in dolls for part in doll.parts) / len(dolls)
    annihilated = sum(not doll.strength for doll in dolls) / len(ends)
    rounds = sum(battle.round for battle in ends) / len(ends)
    return [
        tr(
            "On average: {rounds:.1f} Rounds, {broken:.1f} broken parts a Doll, and {annihilated:.1f} "
            "Dolls Annihilated.",
            rounds=rounds,
            broken=broken,
            annihilated=annihilated,
        )
    ]
