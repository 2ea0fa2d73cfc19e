"""What a place means, in one line."""

from engine.common.language import later, sentences
from rules.voidsiege.mechanics.resolution_order import when_it_resolves
from rules.voidsiege.mechanics.vantage import Claim, Vantage, supposing, vantage
from rules.voidsiege.model.battle import Battle, Declared, Unit
from rules.voidsiege.model.geometry import Point
from rules.voidsiege.model.words import listing, tr, trn

_CLAIMS: dict[Claim, str] = {
    "holds": later("Holds {name}."),
    "contests": later("Contests {name}."),
    "denied": later("Too far from {name} to contest it."),
    "threatens": later("Threatens {name}."),
    "raids": later("Can raid {name}."),
}
_MOST_NAMES = 3


def line(place: Vantage) -> str:
    said = [tr("In cover.") if place.cover else tr("In the open.")]
    said += [tr(_CLAIMS[claim], name=objective) for objective, claim in place.claims.items()]
    if place.engaged_with:
        said.append(tr("Engaged with {names}.", names=_names(place.engaged_with)))
    if place.can_shoot:
        said.append(tr("Can shoot {names}.", names=_names(place.can_shoot)))
    return sentences(*said, *_exposure(place))


def standing_at(battle: Battle, unit: Unit, at: Point | None = None) -> str:
    return line(vantage(battle, unit, at))


def after_move(battle: Battle, planned: Declared, original: Declared | None) -> str:
    """A response that waits for an enemy's move is judged with that enemy where it is going."""
    if original and original.to and when_it_resolves(battle, original, planned) == "after":
        enemy = battle.actor(original)
        if original.to != enemy.at:
            then = standing_at(supposing(battle, enemy, original.to), battle.actor(planned), planned.to)
            return tr("Once {enemy} has moved: {then}", enemy=enemy.name, then=then)
    return standing_at(battle, battle.actor(planned), planned.to)


def _exposure(place: Vantage) -> list[str]:
    watching = [name for name in place.seen_by if name not in (*place.shot_by, *place.engaged_with)]
    if place.shot_by:
        also = [tr("Also seen by {names}.", names=_names(watching))] if watching else []
        return [tr("Seen by {names}, who can shoot it.", names=_names(place.shot_by)), *also]
    if watching:
        return [tr("Seen by {names}, who cannot shoot it from there.", names=_names(watching))]
    return [tr("Out of the enemy's sight.")] if place.hidden_from and not place.seen_by else []


def _names(names: list[str]) -> str:
    if len(names) <= _MOST_NAMES:
        return listing(names)
    shown = names[: _MOST_NAMES - 1]
    return listing([*shown, trn("{n} other", "{n} others", len(names) - len(shown))])
