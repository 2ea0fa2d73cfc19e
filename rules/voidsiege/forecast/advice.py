"""Menus, previews and windows, with the forecast in them."""

from dataclasses import replace

from engine.common.answers import Declaration, Suggestion
from engine.common.refusal import Refusal
from engine.odds import words
from rules.voidsiege.declaring import options
from rules.voidsiege.declaring.destinations import STAY
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.forecast import responses, worth
from rules.voidsiege.forecast.warnings import forecast_of, is_pointless, loses, so_far, warnings
from rules.voidsiege.model.battle import Declared
from rules.voidsiege.views import odds, preview

_EXPECTED = ("Defend", "Shoot")


def suggest(declaring: Declaring, draft: Declaration, field: str) -> list[Suggestion]:
    """The legal values that could do something, best first."""
    battle = declaring.battle
    offered = options.suggest(declaring, draft, field)
    if not battle.measured:
        return offered
    if field in ("command", "unit", "to"):
        useful = [each for each in offered if _has_a_use(declaring, draft.but(**{field: each.value}))]
        # A draft that was begun must be able to go on to its preview, which has the warning.
        offered = useful if useful or field == "command" else offered
    if field == "command" and not declaring.original:
        return _with_losers_last(declaring, draft, offered)
    if not battle.shows_odds:
        return offered
    if field == "command" or (field == "unit" and declaring.original):
        return _by_gain(declaring, draft, field, offered)
    if field in ("target", "weapon"):
        return _by_odds(declaring, draft, field, offered)
    return offered


def preview_of(declaring: Declaring, planned: Declared) -> str:
    battle = declaring.battle
    lines = [odds.warning(planned, each) for each in warnings(declaring, planned)]
    lines.append(preview.preview(battle, planned, declaring.original))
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
    original = declaring.original
    if original is None or original.target is None:
        return []
    lines = []
    for command in _EXPECTED[:1] if original.charge else _EXPECTED:
        try:
            declaring.validate(Declaration(command=command, unit=original.target))
        except Refusal as refusal:
            used = set(declaring.battle.commands[command].restrictions.all)
            restricted = bool(used.intersection(declaring.battle.target(original).restrictions))
            lines.append(odds.missing(command, original.target, refusal, restricted))
    return lines


def _has_a_use(declaring: Declaring, draft: Declaration) -> bool:
    for example, planned in options.plans(declaring, draft):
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
            losing.append(replace(each, note=odds.LOSES))
        else:
            safe.append(each)
    return [*safe, *losing]


def _by_gain(declaring: Declaring, draft: Declaration, field: str, offered: list[Suggestion]) -> list[Suggestion]:
    best_first = [each.declaration for each in responses.weigh_window(declaring.battle).responses]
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
        rated.append((worth.balance(declaring.battle, outcome, declaring.seat), replace(each, note=note)))
    return [each for _, each in sorted(rated, key=lambda pair: -pair[0])]
