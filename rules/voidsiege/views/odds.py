"""Forecasts and warnings in words. The arithmetic of an attack is our own ruling, so all odds carry the mark."""

from engine.common.markup import HOUSE, bold, listing, plural
from engine.common.refusal import Refusal
from engine.odds import words
from engine.odds.chances import Odds
from rules.voidsiege.model.battle import Battle, Declared
from rules.voidsiege.model.events import Resolve
from rules.voidsiege.model.forecast import Forecast, Numbers, Warned, Weighed
from rules.voidsiege.model.geometry import place
from rules.voidsiege.model.rule_entries import house
from rules.voidsiege.views import obstacles

LOSES = "loses the game"
_SHOWN = 3
_NOTICEABLE = 0.05


def warning(planned: Declared, warned: Warned) -> str:
    unit = planned.unit
    match warned.cause:
        case "loses":
            text = f"this {LOSES}: it takes you past the goal, which must be reached exactly."
        case "goes-nowhere" if warned.about:
            text = f"this goes nowhere: {unit} is at the edge of {warned.about}, where a {planned.command} stops."
        case "goes-nowhere":
            text = f"this goes nowhere: {unit} stays where it is."
        case "full-strength":
            text = f"this does nothing: {unit} is at full strength."
        case "already-guarded":
            text = f"this does nothing: {unit} is dug in already."
        case "unarmed":
            text = f"{unit} has no melee weapon, so it does no damage."
        case "spoiled":
            reason = obstacles.reason(warned.obstacle) if warned.obstacle else ""
            text = f"this will fail, once the command that it answers has resolved. {reason}"
        case "toxic":
            text = f"this may hurt {unit}: any command in the Toxic aura of {warned.about} forces a test{HOUSE}."
    return f"⚠ {bold('Warning:')} {text}"


def in_full(battle: Battle, exchange: list[Declared], forecast: Forecast, unanswered: bool) -> list[str]:
    """The dice of each attack, and then what may become of each unit."""
    lines, mark = [], HOUSE
    for of, declared in enumerate(exchange):
        whose = f"{declared.unit}: " if len(exchange) > 1 else ""
        if of in forecast.numbers:
            lines.append(whose + _numbers(forecast.numbers[of], rolled_boosts=bool(declared.boosts), mark=mark))
            mark = ""
        elif declared.target and (obstacle := forecast.spoiled(of)):
            lines.append(f"{whose}the attack fails. {obstacles.reason(obstacle)}")
    targets = [declared.target for declared in exchange if declared.target]
    at_risk = [name for name, odds in forecast.odds.items() if odds.harm or forecast.health[name]]
    fates = [f"• {_fate(battle, forecast, name)}" for name in dict.fromkeys([*targets, *at_risk])]
    if fates:
        lines += [bold(f"Odds{HOUSE}, if nobody responds" if unanswered else f"Odds{HOUSE}"), *fates]
    return lines


def supposing(response: Weighed) -> str:
    planned = response.planned
    where = f", to {place(planned.to)}" if planned.to else ""
    return f"Supposing that {planned.unit} answers with {planned.title}{where}."


def window(battle: Battle, passing: Forecast, useful: list[Weighed]) -> list[str]:
    original = battle.exchange.declared[-1]
    lines = []
    if original.target:
        odds = passing.odds[original.target]
        destroyed = f", {words.percent(odds.destroyed)} destroyed" if odds.destroyed >= _NOTICEABLE else ""
        risk = f"{words.percent(odds.harm)} to lose a model, {odds.losses:.1f} on average{destroyed}"
        damage = -passing.health.get(original.target, 0)
        if battle.units[original.target].profile.hp > 1 and damage >= _NOTICEABLE:
            risk += f" ({damage:.1f} damage)"
        lines.append(f"If you pass{HOUSE}: {risk}.")
    # Moving while firing adds nothing to the odds, so only the first of those that change the same is named.
    alike: dict[str, str] = {}
    for response in useful:
        planned = response.planned
        name = planned.title if planned.unit == original.target else f"{planned.title} ({planned.unit})"
        alike.setdefault(change(battle, passing, response), name)
    for effect, name in list(alike.items())[:_SHOWN]:
        lines.append(f"• {name}{'' if lines else HOUSE}: {effect}")
    return lines


def missing(refused: dict[str, Refusal], spent: list[str]) -> list[str]:
    lines = [f"No {listing(spent, 'or')}: spent for this turn."] if spent else []
    return lines + [f"No {command}{house(refusal.rule)}: {refusal.reason}" for command, refusal in refused.items()]


def change(battle: Battle, passing: Forecast, response: Weighed) -> str:
    """Compare a response with a pass. Like the odds of a pass it counts models, or damage where none would fall."""
    planned, changes = response.planned, []
    for name, health in response.forecast.health.items():
        unit, on_a_pass = battle.units[name], passing.health.get(name, 0)
        gained = health - on_a_pass
        spared = passing.odds.get(name, Odds()).losses - response.forecast.odds.get(name, Odds()).losses
        if unit.seat != planned.seat:
            changes.append(_for_the_enemy(-spared, -gained))
            continue
        # A Rally stops no harm, and nothing else can stop more than a pass would let through.
        rallies = name == planned.unit and battle.commands[planned.command].effect == "rally"
        recovered = max(0, gained if rallies else gained + min(on_a_pass, 0))
        if not (rallies and recovered):
            changes.append(_for_a_friend(spared, gained - recovered))
        if recovered >= _NOTICEABLE:
            changes.append(f"brings back {recovered:.1f}" if unit.profile.hp == 1 else f"recovers {recovered:.1f} HP")
    return ", ".join(filter(None, changes)) or "changes little"


def _for_the_enemy(felled: float, damage: float) -> str:
    if abs(felled) >= _NOTICEABLE:
        return f"fells {felled:.1f}" if felled > 0 else f"fells {-felled:.1f} fewer"
    if abs(damage) >= _NOTICEABLE:
        return f"deals {damage:.1f} damage" if damage > 0 else f"leaves them {-damage:.1f} HP more"
    return ""


def _for_a_friend(saved: float, health: float) -> str:
    if abs(saved) >= _NOTICEABLE:
        return f"saves {saved:.1f}" if saved > 0 else f"costs you {-saved:.1f}"
    if abs(health) >= _NOTICEABLE:
        return f"stops {health:.1f} damage" if health > 0 else f"costs you {-health:.1f} HP"
    return ""


def _fate(battle: Battle, forecast: Forecast, name: str) -> str:
    odds, health = forecast.odds[name], forecast.health[name]
    text = words.in_full(name, odds, "model")
    if health > _NOTICEABLE:
        return f"{text}; {health:.1f} hit points better off on average"
    if battle.units[name].profile.hp > 1 and health < -_NOTICEABLE:
        return f"{text} ({-health:.1f} damage)"
    return text


def _numbers(numbers: Numbers, rolled_boosts: bool, mark: str) -> str:
    dice = plural(numbers.dice, "die", "dice") + (" or more, with Schism" if rolled_boosts else "")
    locks = f"{dice}, locking on {numbers.locks_on} or less" if numbers.locks_on > 1 else f"{dice}, locking on 1"
    locks += "; a 1 is a critical" if numbers.criticals else "; no criticals"
    if numbers.dice_per_lock > 1:
        locks += f". Fissure gives {numbers.dice_per_lock} damage dice a lock"
    if numbers.shield is not None:
        return f"{locks}. Each die plus Force {numbers.force} must reach Shield {numbers.shield}{mark}."
    if numbers.damages_on is None:
        return f"{locks}. Force {numbers.force} beats {_resolve(numbers.resolve)}, so every lock damages{mark}."
    return f"{locks}. Damage on {numbers.damages_on}+, against {_resolve(numbers.resolve)}{mark}."


def _resolve(resolve: Resolve) -> str:
    named = modifiers(resolve)
    return f"Resolve {sum(resolve)} ({resolve.base} {named})" if named else f"Resolve {resolve.base}"


def modifiers(resolve: Resolve) -> str:
    named = {"Toxic": resolve.toxic, "on guard": resolve.guard, "cover": resolve.cover}
    return " ".join(f"{by:+} {name}" for name, by in named.items() if by)
