"""An exchange's outcome, as a story would tell it. The past tense suits any unit's name, singular or plural."""

from collections.abc import Sequence

from engine.timing.events import Event
from rules.voidsiege.model import events, special_events
from rules.voidsiege.model.geometry import inches
from rules.voidsiege.views.exchange_story import Attack, attacks, is_charge

_NUMBERS = ("none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_VERBS = {"Covering Fire": "gave cover and ", "strike back": "struck back and "}


def headline(told: Sequence[Event], over: bool = True) -> str:
    """Empty if nothing happened that its one line does not say as well."""
    made = attacks(told)
    if made and not over:
        return f"The exchange between {made[0].attacker} and {made[0].target} is not over yet."
    sentences = [_attack(attack, told, first=attack is made[0]) for attack in made]
    for event in told:
        if isinstance(event, events.Rallied) and event.returned:
            sentences.append(f"{event.unit} rallied, and {_number(event.returned)} came back.")
    return " ".join(sentences)


def _attack(attack: Attack, told: Sequence[Event], first: bool) -> str:
    attacker, target, hits = attack.attacker, attack.target, attack.hits
    lead = _VERBS.get(attack.kind, "")
    if is_charge(attack.kind):
        lead = "fought on and " if attack.fights_on else "charged and "
    if not attack.rolled and attack.moved:
        return f"{attacker} moved {inches(attack.moved)}, but could not attack {target}."
    if not attack.rolled and attack.fights_on:
        return f"{attacker} could not fight on."
    if not attack.rolled:
        return f"The {attack.kind} by {attacker} came to nothing."
    if hits and not hits[-1].models:
        return f"{attacker} {lead}wiped out {target}."
    before, _ = _split(told, attack.rolled[0])
    guarded = any(isinstance(each, events.Guarded) and each.unit == target for each in before)
    if attack.felled:
        fell = _number(attack.felled)
        if guarded:
            words = f"{target} braced, but {fell} fell."
        elif all(hit.critical for hit in hits if hit.lost) and not lead:
            words = f"A critical from {attacker}: {target} lost {fell}."
        else:
            words = f"{attacker} {lead}felled {fell} of {target}."
        _, after = _split(told, hits[-1])
        if any(_changes_count(each, target) for each in after):
            return words
        if hits[-1].models == 1:
            return f"{words} One stands alone."
        return f"{words} {_number(hits[-1].models).capitalize()} stand." if first else words
    if hits:
        return f"{attacker} {lead}wounded {target}."
    if guarded:
        return f"{target} braced, and none fell."
    if not any(roll.locks or roll.criticals for roll in attack.rolled):
        return f"{attacker} {lead}hit nothing."
    return f"{target} shrugged off {attacker}."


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
