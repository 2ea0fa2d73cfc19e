"""An exchange's outcome, as a story would tell it. The past tense suits any unit's name, singular or plural."""

from collections.abc import Sequence

from engine.common.language import later
from engine.timing.events import Event
from rules.voidsiege.model import events, special_events
from rules.voidsiege.model.geometry import inches
from rules.voidsiege.model.words import tr
from rules.voidsiege.views.exchange_story import Attack, attacks, is_charge

_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_VERBS = {"Covering Fire": later("gave cover and "), "strike back": later("struck back and ")}


def headline(told: Sequence[Event], over: bool = True) -> str:
    """Empty if nothing happened that its one line does not say as well."""
    made = attacks(told)
    if made and not over:
        return tr(
            "The exchange between {attacker} and {target} is not over yet.",
            attacker=made[0].attacker,
            target=made[0].target,
        )
    sentences = [_attack(attack, told, first=attack is made[0]) for attack in made]
    for event in told:
        if isinstance(event, events.Rallied) and event.returned:
            sentences.append(
                tr("{unit} rallied, and {number} came back.", unit=event.unit, number=_number(event.returned))
            )
    return " ".join(sentences)


def _attack(attack: Attack, told: Sequence[Event], first: bool) -> str:
    attacker, target, hits = attack.attacker, attack.target, attack.hits
    lead = _VERBS.get(attack.kind, "")
    if is_charge(attack.kind):
        lead = tr("fought on and ") if attack.fights_on else tr("charged and ")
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
        return tr("The {kind} by {attacker} came to nothing.", kind=attack.kind, attacker=attacker)
    if hits and not hits[-1].models:
        return tr("{attacker} {lead}wiped out {target}.", attacker=attacker, lead=lead, target=target)
    before, _ = _split(told, attack.rolled[0])
    guarded = any(isinstance(each, events.Guarded) and each.unit == target for each in before)
    if attack.felled:
        fell = _number(attack.felled)
        if guarded:
            words = tr("{target} braced, but {fell} fell.", target=target, fell=fell)
        elif all(hit.critical for hit in hits if hit.lost) and not lead:
            words = tr("A critical from {attacker}: {target} lost {fell}.", attacker=attacker, target=target, fell=fell)
        else:
            words = tr(
                "{attacker} {lead}felled {fell} of {target}.", attacker=attacker, lead=lead, fell=fell, target=target
            )
        _, after = _split(told, hits[-1])
        if any(_changes_count(each, target) for each in after):
            return words
        if hits[-1].models == 1:
            return tr("{words} One stands alone.", words=words)
        return (
            tr("{words} {number} stand.", words=words, number=_number(hits[-1].models).capitalize()) if first else words
        )
    if hits:
        return tr("{attacker} {lead}wounded {target}.", attacker=attacker, lead=lead, target=target)
    if guarded:
        return tr("{target} braced, and none fell.", target=target)
    if not any(roll.locks or roll.criticals for roll in attack.rolled):
        return tr("{attacker} {lead}hit nothing.", attacker=attacker, lead=lead)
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
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)
