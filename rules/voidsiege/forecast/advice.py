"""Menus, previews and windows, with the forecast in them."""

from dataclasses import replace
from itertools import chain, islice

from engine.common import patience
from engine.common.answers import Declaration, Suggestion
from engine.common.refusal import Refusal
from engine.odds import words
from rules.voidsiege.declaring import options
from rules.voidsiege.declaring.destinations import STAY
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.forecast import responses, worth
from rules.voidsiege.forecast.warnings import forecast_of, is_pointless, loses, so_far, warnings
from rules.voidsiege.model.battle import Declared
from rules.voidsiege.model.forecast import Forecast
from rules.voidsiege.model.words import tr
from rules.voidsiege.views import odds, preview, vantage

_EXPECTED = ("Defend", "Shoot")
_SHORTCUTS = ("Shoot", "Charge (Move)", "Snap Fire")  # not shown
_MOST_SHORTCUTS = 25
_LEAST_DAMAGE = 0.2
"""An attack that does less on average is hopeless. A lone model's Snap Fire is just under it."""


def suggest(declaring: Declaring, draft: Declaration, field: str) -> list[Suggestion]:
    """The legal values that could do something, best first."""
    offers = options.values(declaring, draft, field)
    offered = options.suggestions(declaring, field, offers)
    if declaring.battle.measured:
        with patience.if_time_allows():
            useful = _useful(declaring, draft, field, offers)
            offered = [each for each in offered if each.value in useful]
            offered = _ranked(declaring, draft, field, offered)
    return offered


def _useful(declaring: Declaring, draft: Declaration, field: str, offers: dict[str, options.Offer]) -> list[str]:
    if field not in ("command", "unit", "to"):
        return list(offers)
    useful = [value for value, first in offers.items() if _has_a_use(declaring, draft.but(**{field: value}), first)]
    # A draft that was begun must be able to go on to its preview, which has the warning.
    return useful if useful or field == "command" else list(offers)


def _ranked(declaring: Declaring, draft: Declaration, field: str, offered: list[Suggestion]) -> list[Suggestion]:
    if field == "command" and not declaring.original:
        return _with_losers_last(declaring, draft, offered)
    if not declaring.battle.shows_odds:
        return offered
    if field == "command" or (field == "unit" and declaring.original):
        return _by_gain(declaring, draft, field, offered)
    if field in ("target", "weapon"):
        return _by_odds(declaring, draft, field, offered)
    return offered


def attacks(declaring: Declaring) -> list[tuple[Suggestion, Declaration]]:
    """The attacks that need no more choices, best first where odds are shown."""
    battle, rated = declaring.battle, []
    if not battle.measured:
        return []
    for command in _SHORTCUTS:
        for declaration, planned in islice(options.plans(declaring, Declaration(command=command)), _MOST_SHORTCUTS):
            offer, value = Suggestion(preview.attack(battle, planned)), 0.0
            if battle.shows_odds:
                outcome = forecast_of(declaring, planned)
                note = words.in_brief(outcome.odds[planned.target or ""])
                offer = replace(offer, note=note, hopeless=_is_hopeless(planned, outcome))
                value = worth.balance(battle, outcome, declaring.seat)
            complete = declaration.but(weapon=planned.weapon)
            rated.append((value, offer, complete))
    return [(suggestion, declaration) for _, suggestion, declaration in sorted(rated, key=lambda each: -each[0])]


def _is_hopeless(attack: Declared, outcome: Forecast) -> bool:
    return -outcome.health.get(attack.target or "", 0) < _LEAST_DAMAGE


def preview_of(declaring: Declaring, planned: Declared) -> str:
    battle = declaring.battle
    lines = [odds.warning(planned, each) for each in warnings(declaring, planned)]
    lines.append(preview.preview(battle, planned, declaring.original))
    if planned.to:
        lines.append(vantage.after_move(battle, planned, declaring.original))
    if battle.shows_odds and planned.unit:
        exchange = [*so_far(declaring), planned]
        lines += odds.in_full(battle, exchange, forecast_of(declaring, planned), unanswered=not declaring.original)
    return "\n".join(lines)


def window(declaring: Declaring) -> list[str]:
    """What a pass would mean, what each response would change, and why one that is looked for is missing."""
    battle = declaring.battle
    if not battle.measured:
        return []
    lines = []
    if battle.shows_odds:
        weighed = responses.weigh_window(battle)
        useful = [each for each in weighed.responses if each.gain > responses.REAL_GOOD]
        lines += odds.window(battle, weighed.passing, useful)
    return [*lines, *_missing(declaring)]


def _missing(declaring: Declaring) -> list[str]:
    battle, original = declaring.battle, declaring.original
    if original is None or original.target is None:
        return []
    refused, spent = {}, []
    for command in _EXPECTED[:1] if original.charge else _EXPECTED:
        try:
            declaring.validate(Declaration(command=command, unit=original.target))
        except Refusal as refusal:
            if battle.commands[command].restrictions.all.intersection(battle.target(original).restrictions):
                spent.append(command)
            else:
                refused[command] = refusal
    return odds.missing(refused, spent, attacker_moves=original.to not in (None, battle.actor(original).at))


def _has_a_use(declaring: Declaring, draft: Declaration, first: options.Offer) -> bool:
    """The first offer nearly always has one, and then no other is looked for."""
    for example, planned in chain([first], options.plans(declaring, draft)):
        still_to_choose = example.to == STAY and draft.to is None
        if still_to_choose or not is_pointless(declaring, planned):
            return True
    return False


def _with_losers_last(declaring: Declaring, draft: Declaration, offered: list[Suggestion]) -> list[Suggestion]:
    if not declaring.battle.scenario.exact:
        return offered
    safe, losing = [], []
    for each in offered:
        plans = options.plans(declaring, draft.but(command=each.value))
        if all(planned.unit and loses(declaring.battle, planned) for _, planned in plans):
            losing.append(replace(each, note=tr(odds.LOSES), hopeless=True))
        else:
            safe.append(each)
    return [*safe, *losing]


def _by_gain(declaring: Declaring, draft: Declaration, field: str, offered: list[Suggestion]) -> list[Suggestion]:
    weighed = responses.weigh_window(declaring.battle).responses
    # Advance and Assault do what Shoot does, so they wait behind every response that is different.
    gains = [round(each.gain, 6) for each in weighed]
    places = sorted(range(len(weighed)), key=lambda n: gains[n] <= responses.REAL_GOOD or gains[n] in gains[:n])
    best_first = [weighed[place].declaration for place in places]
    ranked = [getattr(each, field) for each in best_first if field == "command" or each.command == draft.command]
    return sorted(offered, key=lambda each: ranked.index(each.value) if each.value in ranked else len(ranked))


def _by_odds(declaring: Declaring, draft: Declaration, field: str, offered: list[Suggestion]) -> list[Suggestion]:
    if not draft.command:
        return offered
    rated = []
    for each in offered:
        _, planned = next(options.plans(declaring, draft.but(**{field: each.value})))
        outcome = forecast_of(declaring, planned)
        note = f"{words.in_brief(outcome.odds[planned.target or ''])}; {each.note}"
        offer = replace(each, note=note, hopeless=_is_hopeless(planned, outcome))
        rated.append((worth.balance(declaring.battle, outcome, declaring.seat), offer))
    return [each for _, each in sorted(rated, key=lambda pair: -pair[0])]
