"""An exchange's outcome, as a story would tell it. The past tense suits any unit's name, singular or plural."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.common.language import ENGLISH, later, sentences, spoken
from engine.timing.events import Event
from rules.voidsiege.model import events, special_events
from rules.voidsiege.model.geometry import inches
from rules.voidsiege.model.words import tr
from rules.voidsiege.views.exchange_story import STRIKE_BACK, Attack, attacks, is_charge

_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class _Telling(NamedTuple):
    """How each outcome of one kind of attack is told."""

    wiped_out: str
    felled: str
    wounded: str
    missed: str


_PLAIN = _Telling(
    later("{attacker} wiped out {target}."),
    later("{attacker} felled {fell} of {target}."),
    later("{attacker} wounded {target}."),
    later("{attacker} hit nothing."),
)
_COVERING = _Telling(
    later("{attacker} gave cover and wiped out {target}."),
    later("{attacker} gave cover and felled {fell} of {target}."),
    later("{attacker} gave cover and wounded {target}."),
    later("{attacker} gave cover and hit nothing."),
)
_STRIKING_BACK = _Telling(
    later("{attacker} struck back and wiped out {target}."),
    later("{attacker} struck back and felled {fell} of {target}."),
    later("{attacker} struck back and wounded {target}."),
    later("{attacker} struck back and hit nothing."),
)
_FIGHTING_ON = _Telling(
    later("{attacker} fought on and wiped out {target}."),
    later("{attacker} fought on and felled {fell} of {target}."),
    later("{attacker} fought on and wounded {target}."),
    later("{attacker} fought on and hit nothing."),
)
_CHARGING = _Telling(
    later("{attacker} charged and wiped out {target}."),
    later("{attacker} charged and felled {fell} of {target}."),
    later("{attacker} charged and wounded {target}."),
    later("{attacker} charged and hit nothing."),
)
_TELLINGS = {"Covering Fire": _COVERING, STRIKE_BACK: _STRIKING_BACK}  # not shown


def headline(told: Sequence[Event], over: bool = True) -> str:
    """Empty if nothing happened that its one line does not say as well."""
    made = attacks(told)
    if made and not over:
        return tr(
            "The exchange between {attacker} and {target} is not over yet.",
            attacker=made[0].attacker,
            target=made[0].target,
        )
    said = [_attack(attack, told, first=attack is made[0]) for attack in made]
    for event in told:
        if isinstance(event, events.Rallied) and event.returned:
            said.append(tr("{unit} rallied, and {number} came back.", unit=event.unit, number=_number(event.returned)))
    return sentences(*said)


def _attack(attack: Attack, told: Sequence[Event], first: bool) -> str:
    attacker, target, hits = attack.attacker, attack.target, attack.hits
    telling = _TELLINGS.get(attack.kind, _PLAIN)
    if is_charge(attack.kind):
        telling = _FIGHTING_ON if attack.fights_on else _CHARGING
    if not attack.rolled and attack.moved:
        return tr(
            "{attacker} moved {inches}, but could not attack {target}.",
            attacker=attacker,
            inches=inches(attack.moved),
            target=target,
        )
    if not attack.rolled and attack.fights_on:
        return tr("{attacker} could not fight on.", attacker=attacker)
    if not attack.rolled:
        kind = tr("strike back") if attack.kind == STRIKE_BACK else attack.kind
        return tr("The {kind} by {attacker} came to nothing.", kind=kind, attacker=attacker)
    if hits and not hits[-1].models:
        return tr(telling.wiped_out, attacker=attacker, target=target)
    before, _ = _split(told, attack.rolled[0])
    guarded = any(isinstance(each, events.Guarded) and each.unit == target for each in before)
    if attack.felled:
        fell = _number(attack.felled)
        if guarded:
            words = tr("{target} braced, but {fell} fell.", target=target, fell=fell)
        elif all(hit.critical for hit in hits if hit.lost) and telling is _PLAIN:
            words = tr("A critical from {attacker}: {target} lost {fell}.", attacker=attacker, target=target, fell=fell)
        else:
            words = tr(telling.felled, attacker=attacker, fell=fell, target=target)
        _, after = _split(told, hits[-1])
        if any(_changes_count(each, target) for each in after):
            return words
        if hits[-1].models == 1:
            return sentences(words, tr("One stands alone."))
        standing = tr("{number} stand.", number=_number(hits[-1].models).capitalize())
        return sentences(words, standing) if first else words
    if hits:
        return tr(telling.wounded, attacker=attacker, target=target)
    if guarded:
        return tr("{target} braced, and none fell.", target=target)
    if not any(roll.locks or roll.criticals for roll in attack.rolled):
        return tr(telling.missed, attacker=attacker)
    return tr("{target} shrugged off {attacker}.", target=target, attacker=attacker)


def _split(told: Sequence[Event], event: Event) -> tuple[Sequence[Event], Sequence[Event]]:
    """What came before an event, and what came after it."""
    place = next(place for place, each in enumerate(told) if each is event)
    return told[:place], told[place + 1 :]


def _changes_count(event: Event, unit: str) -> bool:
    if isinstance(event, events.Rallied | special_events.HordeReturned):
        return event.unit == unit and event.returned > 0
    return isinstance(event, events.Damaged) and event.unit == unit and event.lost > 0


def _number(count: int) -> str:
    """Only English spells small numbers out."""
    return _NUMBERS[count] if spoken() == ENGLISH and count < len(_NUMBERS) else str(count)
