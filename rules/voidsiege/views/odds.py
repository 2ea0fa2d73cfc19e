"""Forecasts and warnings in words. The arithmetic of an attack is our own ruling, so all odds carry the mark."""

from engine.common.language import keyword, labelled, later, noted, sentences, trc
from engine.common.markup import HOUSE, bold
from engine.common.refusal import Refusal
from engine.odds import words
from engine.odds.chances import Odds
from rules.voidsiege.model.battle import Battle, Declared
from rules.voidsiege.model.events import Resolve
from rules.voidsiege.model.forecast import Forecast, Numbers, Warned, Weighed
from rules.voidsiege.model.geometry import place
from rules.voidsiege.model.rule_entries import house
from rules.voidsiege.model.words import listing, series, shown, tr, trn
from rules.voidsiege.views import obstacles

LOSES = later("loses the game")
_SHOWN = 3
_RANGE_AND_SIGHT = ("vs.shoot.legal", "vs.gap.terrain")
_NOTICEABLE = 0.05


def warning(planned: Declared, warned: Warned) -> str:
    unit = planned.unit
    match warned.cause:
        case "loses":
            text = tr("this loses the game: it takes you past the goal, which must be reached exactly.")
        case "goes-nowhere" if warned.about:
            text = tr(
                "this goes nowhere: {unit} is at the edge of {about}, where a {command} stops.",
                unit=unit,
                about=warned.about,
                command=planned.command,
            )
        case "goes-nowhere":
            text = tr("this goes nowhere: {unit} stays where it is.", unit=unit)
        case "full-strength":
            text = tr("this does nothing: {unit} is at full strength.", unit=unit)
        case "already-guarded":
            text = tr("this does nothing: {unit} is dug in already.", unit=unit)
        case "unarmed":
            text = tr("{unit} has no melee weapon, so it does no damage.", unit=unit)
        case "spoiled":
            reason = obstacles.reason(warned.obstacle) if warned.obstacle else ""
            text = tr("this will fail when its turn comes. {reason}", reason=reason)
        case "toxic":
            text = tr(
                "this may hurt {unit}: any command in the Toxic aura of {about} forces a test†.",
                unit=unit,
                about=warned.about,
            )
    return tr("⚠ **Warning:** {text}", text=text)


def in_full(battle: Battle, exchange: list[Declared], forecast: Forecast, unanswered: bool) -> list[str]:
    """The dice of each attack, and then what may become of each unit."""
    lines, mark = [], HOUSE
    for of, declared in enumerate(exchange):
        whose = labelled(shown(declared.unit or ""), "") if len(exchange) > 1 else ""
        if of in forecast.numbers:
            lines.append(whose + _numbers(forecast.numbers[of], rolled_boosts=bool(declared.boosts), mark=mark))
            mark = ""
        elif declared.target and (obstacle := forecast.spoiled(of)):
            lines.append(whose + tr("the attack fails. {reason}", reason=obstacles.reason(obstacle)))
    targets = [declared.target for declared in exchange if declared.target]
    at_risk = [name for name, odds in forecast.odds.items() if odds.harm or forecast.health[name]]
    fates = [f"• {_fate(battle, forecast, name)}" for name in dict.fromkeys([*targets, *at_risk])]
    if fates:
        lines += [bold(trc("wargame", "Odds†, if nobody responds") if unanswered else tr("Odds†")), *fates]
    return lines


def supposing(response: Weighed) -> str:
    unit, command, to = response.planned.unit, response.planned.title, response.planned.to
    if to:
        return tr(
            "Supposing that {unit} answers with {command}, to {place}.", unit=unit, command=command, place=place(to)
        )
    return tr("Supposing that {unit} answers with {command}.", unit=unit, command=command)


def window(battle: Battle, passing: Forecast, useful: list[Weighed]) -> list[str]:
    original = battle.exchange.declared[-1]
    lines = []
    if original.target:
        odds = passing.odds[original.target]
        risks = [
            tr(
                "{percent} to lose a model, {losses:.1f} on average",
                percent=words.percent(odds.harm),
                losses=odds.losses,
            )
        ]
        if odds.destroyed >= _NOTICEABLE:
            risks.append(tr("{percent} destroyed", percent=words.percent(odds.destroyed)))
        risk, damage = series(risks), -passing.health.get(original.target, 0)
        if battle.units[original.target].profile.hp > 1 and damage >= _NOTICEABLE:
            risk = tr("{odds} ({damage:.1f} damage)", odds=risk, damage=damage)
        lines.append(tr("If you pass†: {risk}.", risk=risk))
    # Moving while firing adds nothing to the odds, so only the first of those that change the same is named.
    alike: dict[str, str] = {}
    for response in useful:
        planned = response.planned
        name = shown(planned.title)
        if planned.unit != original.target:
            name = noted(name, shown(planned.unit or ""))
        alike.setdefault(change(battle, passing, response), name)
    for effect, name in list(alike.items())[:_SHOWN]:
        lines.append(f"• {labelled(name if lines else name + HOUSE, effect)}")
    return lines


def missing(refused: dict[str, Refusal], spent: list[str], attacker_moves: bool) -> list[str]:
    lines = [tr("No {spent}: spent for this turn.", spent=listing(spent, "or"))] if spent else []
    for command, refusal in refused.items():
        line = tr("No {command}{mark}: {reason}", command=command, mark=house(refusal.rule), reason=refusal.reason)
        # The card's headline has the range after the move, which would seem to contradict this.
        is_measured_early = attacker_moves and refusal.rule in _RANGE_AND_SIGHT
        lines.append(sentences(line, tr("That is measured before its move.") if is_measured_early else ""))
    return lines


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
            changes.append(
                tr("brings back {recovered:.1f}", recovered=recovered)
                if unit.profile.hp == 1
                else tr("recovers {recovered:.1f} HP", recovered=recovered)
            )
    return series(filter(None, changes)) or tr("changes little")


def _for_the_enemy(felled: float, damage: float) -> str:
    if abs(felled) >= _NOTICEABLE:
        return tr("fells {felled:.1f}", felled=felled) if felled > 0 else tr("fells {felled:.1f} fewer", felled=-felled)
    if abs(damage) >= _NOTICEABLE:
        return (
            tr("deals {damage:.1f} damage", damage=damage)
            if damage > 0
            else tr("leaves them {health:.1f} HP more", health=-damage)
        )
    return ""


def _for_a_friend(saved: float, health: float) -> str:
    if abs(saved) >= _NOTICEABLE:
        return tr("saves {saved:.1f}", saved=saved) if saved > 0 else tr("costs you {models:.1f}", models=-saved)
    if abs(health) >= _NOTICEABLE:
        return (
            tr("stops {health:.1f} damage", health=health)
            if health > 0
            else tr("costs you {health:.1f} HP", health=-health)
        )
    return ""


def _fate(battle: Battle, forecast: Forecast, name: str) -> str:
    odds, health = forecast.odds[name], forecast.health[name]
    text = words.in_full(shown(name), odds, tr("model"))
    if health > _NOTICEABLE:
        return tr("{odds}; {health:.1f} hit points better off on average", odds=text, health=health)
    if battle.units[name].profile.hp > 1 and health < -_NOTICEABLE:
        return tr("{odds} ({damage:.1f} damage)", odds=text, damage=-health)
    return text


def _numbers(numbers: Numbers, rolled_boosts: bool, mark: str) -> str:
    dice = trn("{n} die", "{n} dice", numbers.dice)
    if rolled_boosts:
        dice = tr("{dice} or more, with Schism", dice=dice)
    needs = tr("{needs} or less", needs=numbers.locks_on) if numbers.locks_on > 1 else "1"
    if numbers.criticals:
        said = [tr("{dice}, locking on {needs}; a 1 is a critical.", dice=dice, needs=needs)]
    else:
        said = [tr("{dice}, locking on {needs}; no criticals.", dice=dice, needs=needs)]
    if numbers.dice_per_lock > 1:
        said.append(tr("Fissure gives {dice} damage dice a lock.", dice=numbers.dice_per_lock))
    return sentences(*said, _damage_roll(numbers, mark))


def _damage_roll(numbers: Numbers, mark: str) -> str:
    force, resolve = numbers.force, _resolve(numbers.resolve)
    if numbers.shield is not None:
        return tr(
            "Each die plus Force {force} must reach Shield {shield}{mark}.",
            force=force,
            shield=numbers.shield,
            mark=mark,
        )
    if numbers.damages_on is None:
        return tr(
            "Force {force} is at least {resolve}, so every lock damages{mark}.", force=force, resolve=resolve, mark=mark
        )
    return tr("Damage on {needs}+, against {resolve}{mark}.", needs=numbers.damages_on, resolve=resolve, mark=mark)


def _resolve(resolve: Resolve) -> str:
    named = modifiers(resolve)
    return (
        tr("Resolve {sum} ({base} {named})", sum=sum(resolve), base=resolve.base, named=named)
        if named
        else tr("Resolve {base}", base=resolve.base)
    )


def modifiers(resolve: Resolve) -> str:
    named = {shown("Toxic"): resolve.toxic, tr("on guard"): resolve.guard, keyword("cover"): resolve.cover}
    return " ".join(f"{by:+} {name}" for name, by in named.items() if by)
