"""Aims, checks, damage and obstacles in words."""

from collections.abc import Sequence

from engine.common.language import commas, keyword, later
from engine.common.refusal import Refusal
from rules.nechronica.model.facts import Aim, Blow, Bonus, Harm, Obstacle, Prospect
from rules.nechronica.model.words import bracketed, shown, tr
from rules.nechronica.views import phrases
from rules.nechronica.views.phrases import noted

_RESULTS = {
    "miss": later("a miss"),
    "hits": later("hits"),
    "hits-nobody": later("hits nobody"),
    "critical-failure": later("critical failure"),
    "failure": later("failure"),
    "success": later("success"),
    "critical-success": later("critical success"),
    "resists": later("resists"),
    "dismembered": later("dismembered"),
}
_UNNAMED = {"hidden": later("hidden"), "ruling": later("by ruling")}
_WANTED = {
    "other": later("someone else"),
    "sister": later("another sister"),
    "doll": later("a Doll"),
    "savant": later("a Savant"),
    "horror": later("a Horror"),
    "legion": later("a Legion"),
    "object": later("the object of her fetter"),
    "anyone": later("a combatant"),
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


def with_aim(what: str, aim: Aim) -> str:
    """Name a maneuver together with where it is pointed."""
    if aim.answers:
        return tr("{what} at {target}", what=what, target=phrases.users(*aim.answers))
    if aim.target:
        what = tr("{what} at {target}", what=what, target=aim.target)
    if aim.escapes:
        return tr("{what} to escape", what=what)
    if aim.area and aim.moving:
        return tr("{what} to {area}", what=what, area=aim.area)
    return tr("{what} at {area}", what=what, area=aim.area) if aim.area else what


def options(typed: str | None) -> str:
    return commas(keyword(shown(each)) for each in typed.split(", ")) if typed else ""


def arithmetic(dice: list[int], bonuses: list[Bonus]) -> str:
    faces = f"[{' '.join(map(str, dice))}]"
    if not bonuses:
        return faces
    return f"{faces} {' '.join(map(bonus, bonuses))} = {max(dice) + sum(each.by for each in bonuses)}"


def bonus(given: Bonus) -> str:
    source = tr(_UNNAMED[given.origin]) if given.origin in _UNNAMED else bracketed(given.source)
    return tr("{by:+} {source}", by=given.by, source=source)


def prospect(coming: Prospect) -> str:
    if coming.needs:
        return tr("a miss, as it needs {needs}", needs=coming.needs)
    return phrases.semicolons(map(_blow, coming.blows)) or tr(_RESULTS["-".join(coming.result.split())])


def harm(coming: Sequence[Harm]) -> str:
    return phrases.semicolons(map(_harm, coming))


def reason(obstacle: Obstacle) -> str:
    nearest, farthest = obstacle.reach
    reach = (
        tr("{nearest} to {farthest}", nearest=nearest, farthest=farthest)
        if farthest > nearest
        else tr("exactly {nearest}", nearest=nearest)
    )
    wanted = tr(_WANTED[obstacle.wanted]) if obstacle.wanted in _WANTED else obstacle.wanted
    return tr(_OBSTACLES[obstacle.cause], **dict(obstacle) | {"reach": reach, "wanted": wanted})


def refusal(obstacle: Obstacle) -> Refusal:
    return Refusal(reason(obstacle), obstacle.rule)


def _blow(blow: Blow) -> str:
    hit = tr("hits {victim}", victim=blow.victim)
    if blow.picker:
        hit = tr("hits {victim}, {picker} picks the location", victim=blow.victim, picker=blow.picker)
    elif blow.location:
        hit = tr("hits {victim} in the {location}", victim=blow.victim, location=blow.location)
    return commas([tr("critical +{critical}", critical=blow.critical), hit]) if blow.critical else hit


def _harm(coming: Harm) -> str:
    if not coming.amount:
        return tr("no damage to {victim}", victim=coming.victim)
    if coming.location:
        damage = tr("{amount} damage to {victim}'s {location}", **dict(coming))
    else:
        damage = tr("{amount} damage to {victim}", **dict(coming))
    extras = [*map(shown, coming.extras), *([tr("ignores Defend")] if coming.pierces else [])]
    return noted(damage, commas(extras))
