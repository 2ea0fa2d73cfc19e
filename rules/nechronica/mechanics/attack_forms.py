"""An attack as its user's other parts and skills shape it, at the moment when it is declared."""

from engine.common.language import keywords
from rules.nechronica.mechanics import modifiers
from rules.nechronica.mechanics.modifiers import Scene
from rules.nechronica.model.battle import Battle, Combatant, Part
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.terms import Extra
from rules.nechronica.model.vocabulary import Alter, AnyEffect, Grant, Strike

(UNALTERED,) = keywords("As It Is")
_MOST_DAMAGE = 20
"""What a saved `Strike` can hold."""


def forms(battle: Battle, unit: Combatant, part: Part) -> dict[str, Maneuver]:
    """Each way of using this part, by the option that picks it. `UNALTERED` is always the first."""
    maneuver = part.maneuver
    if not maneuver.attack_type:
        return {UNALTERED: maneuver}
    scene = Scene(actor=unit, attack=maneuver.attack_type, part=part)
    granted: list[Extra] = []
    for _, effect in modifiers.standing(battle, unit, scene, "grant"):
        if isinstance(effect, Grant):
            granted += effect.extras
    found = {UNALTERED: _reshaped(maneuver, granted, None) if granted else maneuver}
    for source, effect in modifiers.standing(battle, unit, scene, "alter"):
        if isinstance(effect, Alter):
            found[source or "Altered"] = _reshaped(maneuver, granted, effect)
    return found


def label(mode: str | None, form: str) -> str | None:
    """What was picked at declaration, for the table to see."""
    return ", ".join(word for word in (mode, form) if word and word != UNALTERED) or None


def _reshaped(maneuver: Maneuver, granted: list[Extra], alter: Alter | None) -> Maneuver:
    def reshape(effect: AnyEffect) -> AnyEffect:
        if not isinstance(effect, Strike):
            return effect
        strike = effect.model_copy(update={"extras": list(dict.fromkeys([*effect.extras, *granted]))})
        if alter:
            strike.damage = min(_MOST_DAMAGE, strike.damage + alter.damage)
            strike.extras = [extra for extra in strike.extras if extra not in alter.drops]
            strike.chain = 0 if "chain" in alter.drops else strike.chain
        return strike

    # A copy would keep the cached properties, and losing Area changes what it is aimed at.
    fields = {name: getattr(maneuver, name) for name in Maneuver.model_fields}
    fields["effects"] = [reshape(effect) for effect in maneuver.effects]
    fields["modes"] = {mode: [reshape(effect) for effect in effects] for mode, effects in maneuver.modes.items()}
    return Maneuver.model_construct(**fields)
