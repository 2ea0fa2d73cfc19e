"""Aims, checks, damage and obstacles in words."""

from collections.abc import Sequence

from engine.common.refusal import Refusal
from rules.nechronica.model.facts import Aim, Blow, Bonus, Harm, Obstacle, Prospect

_RESULTS = {"miss": "a miss", "hits-nobody": "hits nobody"}
_UNNAMED = {"hidden": "hidden", "ruling": "the Necromancer"}
_WANTED = {
    "other": "someone else",
    "sister": "another sister",
    "attacker": "whoever is dealing the damage",
    "sane-doll": "a Doll with no mad fetter",
    "fellow": "another Savant or Horror",
    "lesser-horror": "a Horror of lower Threat",
}
_OBSTACLES = {
    "answered-over": "What it answered is already over.",
    "destroyed": "{target} is destroyed.",
    "off-field": "{target} is not on the field.",
    "wrong-kind": "{maneuver} must be aimed at {wanted}.",
    "self-only": "{maneuver} works only on its user.",
    "off-path": "{maneuver} reaches only an area that {user} is moving out of or into.",
    "out-of-range": "{target} is at distance {distance} from {user}, and the range is {reach}.",
    "user-out": "{user} is out of the battle.",
    "part-broken": "{maneuver} was broken before it could resolve.",
    "unseen": "{user} cannot target {target} just now.",
    "no-reserve": "No pawn is in reserve.",
}


def aimed(aim: Aim) -> str:
    """What follows a maneuver's name to say where it is pointed."""
    if aim.answers:
        return f" at {aim.answers[0]}'s {aim.answers[1]}"
    words = f" at {aim.target}" if aim.target else ""
    if aim.escapes:
        return f"{words} to escape"
    if aim.area:
        return f"{words} to {aim.area}" if aim.moving else f"{words} at {aim.area}"
    return words


def arithmetic(dice: list[int], bonuses: list[Bonus]) -> str:
    shown = f"[{' '.join(map(str, dice))}]"
    if not bonuses:
        return shown
    sums = " ".join(f"{bonus.by:+} {source(bonus)}" for bonus in bonuses)
    return f"{shown} {sums} = {max(dice) + sum(bonus.by for bonus in bonuses)}"


def source(bonus: Bonus) -> str:
    return _UNNAMED.get(bonus.origin, bonus.source)


def prospect(coming: Prospect) -> str:
    if coming.needs:
        return f"a miss, as it needs {coming.needs}"
    return "; ".join(map(_blow, coming.blows)) or _RESULTS.get(coming.result, coming.result)


def harm(coming: Sequence[Harm]) -> str:
    return "; ".join(map(_harm, coming))


def reason(obstacle: Obstacle) -> str:
    nearest, farthest = obstacle.reach
    reach = f"{nearest} to {farthest}" if farthest > nearest else f"exactly {nearest}"
    wanted = _WANTED.get(obstacle.wanted, f"a {obstacle.wanted.title()}")
    return _OBSTACLES[obstacle.cause].format_map(dict(obstacle) | {"reach": reach, "wanted": wanted})


def refusal(obstacle: Obstacle) -> Refusal:
    return Refusal(reason(obstacle), obstacle.rule)


def _blow(blow: Blow) -> str:
    words = f"hits {blow.victim}"
    if blow.picker:
        words = f"hits {blow.victim}, {blow.picker} picks the location"
    elif blow.location:
        words = f"hits {blow.victim} in the {blow.location}"
    return f"critical +{blow.critical}, {words}" if blow.critical else words


def _harm(coming: Harm) -> str:
    if not coming.amount:
        return f"no damage to {coming.victim}"
    where = f"{coming.victim}'s {coming.location}" if coming.location else coming.victim
    extras = [*coming.extras, "ignores Defend"] if coming.pierces else coming.extras
    words = f"{coming.amount} damage to {where}"
    return f"{words} ({', '.join(extras)})" if extras else words
