"""Plans, and what has come of a player's orders, in words that only she sees."""

from collections import Counter
from collections.abc import Sequence

from engine.common.answers import DRAFT_FIELDS
from engine.common.language import commas, later, listing, sentences, tr, trn
from engine.common.names import Shown
from engine.common.refusal import Refusal
from engine.game.ruleset import AnyRuleset
from engine.orders.editing import describe
from engine.parts.standing_orders import Done, Notice, Queued, QuotedNotice, StopCause, Suspended, SwitchedOff, Unqueued

_NAMED = 3
_CAUSES: dict[StopCause, str] = {
    "attacked": later("You were attacked."),
    "refused": later("It was not allowed when its turn came."),
    "target-fell": later("Its target has fallen."),
    "useless": later("It would no longer do your side any good."),
    "hurt": later("The unit has been badly hurt."),
}


def plan(queued: Queued, shown: Shown = str) -> str:
    notes = {
        tr("again and again"): queued.repeat,
        tr("unless I am attacked"): queued.careful,
        tr("suspended"): queued.suspended,
    }
    words = " · ".join(map(shown, filter(None, (getattr(queued.declaration, field) for field in DRAFT_FIELDS))))
    return commas([words, *(note for note, applies in notes.items() if applies)])


def plans(queue: Sequence[Queued], shown: Shown = str) -> list[str]:
    """Word a list of plans, with one entry for units that all do the same. Each unit's own stay in their order."""
    alike: dict[tuple[int, str], list[Queued]] = {}
    earlier: Counter[str | None] = Counter()
    for each in queue:
        unit = each.declaration.unit
        alike.setdefault((earlier[unit], plan(_given_to(each, None))), []).append(each)
        earlier[unit] += 1
    groups = [alike[key] for key in sorted(alike, key=lambda key: key[0] if len(alike) < len(queue) else 0)]
    return [plan(_given_to(group[0], _units(group, shown)), shown) for group in groups]


def _given_to(queued: Queued, unit: str | None) -> Queued:
    return queued.model_copy(update={"declaration": queued.declaration.model_copy(update={"unit": unit})})


def _units(group: Sequence[Queued], shown: Shown) -> str:
    names = [shown(each.declaration.unit) for each in group if each.declaration.unit]
    if len(names) > _NAMED + 1:
        names[_NAMED:] = [trn("{n} other", "{n} others", len(names) - _NAMED)]
    return listing(names) if names else ""


def notices(ruleset: AnyRuleset, given: Sequence[Notice]) -> list[str]:
    """Word each notice once, and together the plans that stopped for one reason."""
    merged: list[Notice] = []
    stops: dict[tuple[StopCause, str | None], Unqueued] = {}
    for each in given:
        if not isinstance(each, Unqueued):
            merged.append(each)
        elif (each.cause, each.rule) in stops:
            stops[each.cause, each.rule].dropped += each.dropped
        else:
            stops[each.cause, each.rule] = each.model_copy(update={"dropped": list(each.dropped)})
    return list(dict.fromkeys(notice(ruleset, each) for each in [*stops.values(), *merged]))


def notice(ruleset: AnyRuleset, given: Notice, refusal: Refusal | None = None) -> str:
    """A refusal's own words are at hand only as it happens. Later its rule is cited."""
    if isinstance(given, QuotedNotice):
        return tr("Earlier: “{words}”", words=given.words)
    if isinstance(given, SwitchedOff):
        return tr("“{order}” can no longer apply, so it is off.", order=describe(ruleset, given.order))
    if isinstance(given, Suspended):
        return tr("An undo or a correction has suspended your plans. Press Plan ahead to resume or withdraw them.")
    why = refusal.reason if refusal else tr(_CAUSES[given.cause])
    if given.rule and not refusal:
        why = sentences(why, tr("Rule: {citation}", citation=ruleset.rules[given.rule].citation))
    return tr(
        "Taken off your queue: {plans}. {why}", plans="; ".join(plans(given.dropped, ruleset.views.shown)), why=why
    )


def done(answered: Done, shown: Shown = str) -> str:
    """Say in one line what was done for a player, or nothing if nothing was."""
    things = [
        shown(command) if times == 1 else f"{shown(command)} ×{times}" for command, times in answered.declared.items()
    ]
    things += [trn("{n} pass", "{n} passes", answered.passes)] if answered.passes else []
    things += [trn("{n} choice", "{n} choices", answered.choices)] if answered.choices else []
    return tr("Played for you since your last move: {things}.", things=listing(things)) if things else ""
