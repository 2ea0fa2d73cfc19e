"""Aims, checks, damage and obstacles in words."""

from collections.abc import Sequence

from engine.common.language import later
from engine.common.refusal import Refusal
from rules.nechronica.model.facts import Aim, Blow, Bonus, Harm, Obstacle, Prospect
from rules.nechronica.model.words import tr

_RESULTS = {"miss": later("a miss"), "hits-nobody": later("hits nobody")}
_UNNAMED = {"hidden": "hidden", "ruling": later("the Necromancer")}
_WANTED = {
    "other": later("someone else"),
    "sister": later("another sister"),
    "attacker": later("whoever is dealing the damage"),
    "sane-doll": later("a Doll with no mad fetter"),
    "fellow": later("another Savant or Horror"),
    "lesser-horror": later("a Horror of lower Threat"),
}
_OBSTACLES = {
    "answered-over": later("What it answered is already over."),
    "destroyed": later("{target} is destroyed."),
    "off-field": later("{target} is not on the field."),
    "wrong-kind": later("{maneuver} must be aimed at {wanted}."),
    "self-only": later("{maneuver} works only on its user."),
    "off-path": later("{maneuver} reaches only an area that {user} is moving out of or into."),
    "out-of-range": later("{target} is at distance {distance} from {user}, and the range is {reach}."),
    "user-out": later("{user} is out of the battle."),
    "part-broken": later("{maneuver} was broken before it could resolve."),
    "unseen": later("{user} cannot target {target} just now."),
    "no-reserve": later("No pawn is in reserve."),
}


def aimed(aim: Aim) -> str:
    """What follows a maneuver's name to say where it is pointed."""
    if aim.answers:
        return tr(" at {answers}'s {other_answers}", answers=aim.answers[0], other_answers=aim.answers[1])
    words = tr(" at {target}", target=aim.target) if aim.target else ""
    if aim.escapes:
        return tr("{words} to escape", words=words)
    if aim.area:
        return (
            tr("{words} to {area}", words=words, area=aim.area)
            if aim.moving
            else tr("{words} at {area}", words=words, area=aim.area)
        )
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
        return tr("a miss, as it needs {needs}", needs=coming.needs)
    return "; ".join(map(_blow, coming.blows)) or _RESULTS.get(coming.result, coming.result)


def harm(coming: Sequence[Harm]) -> str:
    return "; ".join(map(_harm, coming))


def reason(obstacle: Obstacle) -> str:
    nearest, farthest = obstacle.reach
    reach = (
        tr("{nearest} to {farthest}", nearest=nearest, farthest=farthest)
        if farthest > nearest
        else tr("exactly {nearest}", nearest=nearest)
    )
    wanted = _WANTED.get(obstacle.wanted, f"a {obstacle.wanted.title()}")
    return _OBSTACLES[obstacle.cause].format_map(dict(obstacle) | {"reach": reach, "wanted": wanted})


def refusal(obstacle: Obstacle) -> Refusal:
    return Refusal(reason(obstacle), obstacle.rule)


def _blow(blow: Blow) -> str:
    words = tr("hits {victim}", victim=blow.victim)
    if blow.picker:
        words = tr("hits {victim}, {picker} picks the location", victim=blow.victim, picker=blow.picker)
    elif blow.location:
        words = tr("hits {victim} in the {location}", victim=blow.victim, location=blow.location)
    return tr("critical +{critical}, {words}", critical=blow.critical, words=words) if blow.critical else words


def _harm(coming: Harm) -> str:
    if not coming.amount:
        return tr("no damage to {victim}", victim=coming.victim)
    where = f"{coming.victim}'s {coming.location}" if coming.location else coming.victim
    extras = [*coming.extras, tr("ignores Defend")] if coming.pierces else coming.extras
    words = tr("{amount} damage to {where}", amount=coming.amount, where=where)
    return f"{words} ({', '.join(extras)})" if extras else words
