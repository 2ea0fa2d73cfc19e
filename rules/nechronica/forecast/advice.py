"""Menus, previews and windows, with the forecast in them."""

from dataclasses import replace

from engine.common import patience
from engine.common.answers import Declaration, Suggestion
from rules.nechronica.declaring import options, sides
from rules.nechronica.declaring.legality import Declaring, Plan, maneuver_of
from rules.nechronica.declaring.options import Offer
from rules.nechronica.forecast import attacks, merit
from rules.nechronica.forecast.knowledge import as_seen_by
from rules.nechronica.mechanics import adjustments, check_and_damage, prospects
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Use
from rules.nechronica.model.forecast import Forecast
from rules.nechronica.model.words import tr
from rules.nechronica.views import odds, prompts

_SHOWN = 4
_MADNESS = 2
"""How many parts a Madness Point counts for."""


def suggest(declaring: Declaring, draft: Declaration, field: str) -> list[Suggestion]:
    """The legal values that could do something, best first."""
    offered = options.suggest(declaring, draft, field)
    with patience.if_time_allows():
        return _ranked(declaring, draft, field, offered)
    return offered


def _ranked(declaring: Declaring, draft: Declaration, field: str, offered: list[Suggestion]) -> list[Suggestion]:
    if field == "command" and declaring.timing != "action":
        ranked = [each.declaration.command for each in merit.judge_the_first(declaring)]
        return sorted(offered, key=lambda each: ranked.index(each.value) if each.value in ranked else len(ranked))
    if field == "target" and draft.command and declaring.battle.settings.odds:
        return _by_odds(declaring, draft, offered)
    return offered


def forecast_of(declaring: Declaring, use: Use, response: Offer | None = None, named: str | None = None) -> Forecast:
    if use.part is None:
        return Forecast()
    battle = as_seen_by(declaring.battle, declaring.seat)
    # A declared attack counts at once, for such as Drama of Death.
    battle.attacked = [*battle.attacked, *((use.unit, victim.name) for victim in attacks.victims(battle, use))]
    return attacks.forecast(battle, use, response, named)


def preview_of(declaring: Declaring, plan: Plan, option: str | None, forecast: Forecast, answered: bool = False) -> str:
    battle, use = declaring.battle, plan.use
    maneuver = maneuver_of(battle, use)
    lines = []
    friends = [name for name in _victims(battle, use) if not battle.units[name].opposes(battle.units[use.unit])]
    if friends:
        lines.append(odds.hurts_own_side(friends))
    elif sides.serves_only_the_enemy(battle, use, maneuver):
        lines.append(tr(odds.SERVES_THE_ENEMY))
    lines.append(prompts.preview(battle, use, maneuver, option, plan.cost))
    if change := _change(declaring, use):
        lines.append(odds.would_make(change))
    if battle.settings.odds:
        lines += odds.in_full(battle, forecast, answered)
    return "\n".join(lines)


def window(declarings: list[Declaring]) -> list[str]:
    """What each option would make of the check or the damage. Everyone reads this, so hidden pawns are left out."""
    alike: dict[str, list[str]] = {}
    for declaring in declarings:
        for each in merit.judge_the_first(declaring):
            use = each.plan.use
            if not declaring.battle.units[use.unit].hidden and (change := _change(declaring, use)):
                names = alike.setdefault(change, [])
                names += [] if odds.whose(use) in names else [odds.whose(use)]
    return [odds.option(names[:_SHOWN], change) for change, names in list(alike.items())[:_SHOWN]]


def _victims(battle: Battle, use: Use) -> list[str]:
    strikes = any(isinstance(effect, vocabulary.Strike) for effect in use.effects)
    return [victim.name for victim in attacks.victims(battle, use)] if strikes else []


def _change(declaring: Declaring, use: Use) -> str:
    battle = declaring.battle
    if declaring.timing == "check":
        if use.part is None or any(isinstance(effect, vocabulary.Reroll) for effect in use.effects):
            return odds.new_die(lowest_success(battle, use), with_odds=battle.settings.odds)
        if any(isinstance(effect, adjustments.ON_CHECK) for effect in use.effects):
            after = adjustments.supposing(battle, [use])
            check = after.checks[-1]
            return odds.check(max(check_and_damage.results(after, check)), prospects.prospect(after, check))
    elif declaring.timing == "damage" and any(isinstance(effect, adjustments.ON_DAMAGE) for effect in use.effects):
        # Calamity must not tell what a hidden pawn, not yet hit, would shrug off.
        widens = any(isinstance(effect, vocabulary.Widen) for effect in use.effects)
        after = adjustments.supposing(as_seen_by(battle, None) if widens else battle, [use])
        return odds.damage(prospects.harm(after, after.attacks[-1]))
    return ""


def lowest_success(battle: Battle, reroll: Use) -> int:
    check = battle.checks[-1]
    if reroll.part is None and reroll.option != check_and_damage.free_reroll(battle):
        check = check.but(rerolls=check.rerolls + 1)  # Some skills add to a madness reroll.
    return check_and_damage.to_succeed(battle, check) - sum(
        bonus.by for bonus in check_and_damage.check_bonuses(battle, check)
    )


def _by_odds(declaring: Declaring, draft: Declaration, offered: list[Suggestion]) -> list[Suggestion]:
    battle, rated = declaring.battle, []
    for each in offered:
        _, plan = next(options.legal(declaring, draft.but(target=each.value)))
        forecast = forecast_of(declaring, plan.use)
        if forecast.target is None:
            return offered
        note = f"{odds.in_brief(forecast, forecast.target)}; {each.note}"
        rated.append((balance(battle, plan.use, forecast), replace(each, note=note)))
    return [each for _, each in sorted(rated, key=lambda pair: -pair[0])]


def balance(battle: Battle, use: Use, forecast: Forecast) -> float:
    """What the enemy stands to lose, less what the user's side does. A combatant's last part counts double."""
    user, total = battle.units[use.unit], 0.0
    for name, fate in forecast.odds.items():
        unit = battle.units[name]
        loss = fate.losses / (2 if unit.kind == "legion" else 1) + fate.destroyed
        loss += _MADNESS * (forecast.madness[name].points + forecast.madness[name].heartbreak)
        total += loss if unit.opposes(user) else -loss
    return total
