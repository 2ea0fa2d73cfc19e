"""A finished battle in figures: casualties, the deadliest unit, and each side's luck."""

from collections import Counter
from collections.abc import Sequence

from engine.timing.events import Event
from rules.voidsiege.model import events, special_events
from rules.voidsiege.model.battle import SEATS, SIDES, Battle
from rules.voidsiege.model.words import clauses, tr, trn
from rules.voidsiege.views.exchange_story import Attack, attacks


def summary(battle: Battle, told: Sequence[Event]) -> list[str]:
    made = [attack for attack in attacks(told) if attack.rolled and attack.attacker in battle.units]
    if not made:
        return []
    lost: Counter[int] = Counter()
    for event in told:
        if isinstance(event, events.Damaged | special_events.WillUsed) and event.unit in battle.units:
            lost[battle.units[event.unit].seat] += event.lost
    lines = [
        trn(
            "**Casualties:** Red lost {n} model, Blue {lost}.",
            "**Casualties:** Red lost {n} models, Blue {lost}.",
            lost[0],
            lost=lost[1],
        )
    ]

    felled: Counter[str] = Counter()
    for attack in made:
        felled[attack.attacker] += attack.felled
    deadliest, count = felled.most_common(1)[0]
    if count:
        lines.append(tr("**Deadliest:** {deadliest}, with {count} felled.", deadliest=deadliest, count=count))
    luck = []
    for seat in SEATS:
        if own := [attack for attack in made if battle.units[attack.attacker].seat == seat]:
            successes, expected = _luck(own)
            luck.append(
                tr(
                    "{side} {successes} against {expected:.1f} expected",
                    side=SIDES[seat],
                    successes=successes,
                    expected=expected,
                )
            )
    return [*lines, tr("**Luck,** in dice that succeeded: {luck}.", luck=clauses(luck))]


def _luck(made: list[Attack]) -> tuple[int, float]:
    successes, expected = 0, 0.0
    for attack in made:
        locked = False  # A damage roll before the Target Lock is a Toxic aura's.
        for event in attack.told:
            if isinstance(event, events.Locked):
                locked = True
                successes += event.locks + event.criticals
                expected += len(event.dice) * event.needs / 6
            elif isinstance(event, events.DamageRolled) and locked:
                successes += event.damage
                expected += len(event.dice) * (7 - event.needs) / 6
    return successes, expected
