"""Effects that break parts without dealing damage."""

from engine.timing.agenda import Play
from rules.nechronica.mechanics import parts_and_fetters
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Use
from rules.nechronica.timing.effects.apply_effects import reached
from rules.nechronica.timing.effects.part_effects import BreakParts, shatter
from rules.nechronica.timing.hit_locations import AtOnce

_RULE = "nc.use.break-is-not-damage"


def apply_break(effect: vocabulary.Break, play: Play[Battle], use: Use) -> None:
    user = play.state.units[use.unit]
    if effect.among == "itself":
        shatter(play, user, [part for part in user.intact() if part is user.parts[use.part or 0]], _RULE)
        return
    steps = []
    for unit in reached(play.state, effect, use):
        own = unit is user
        steps.append(
            BreakParts(
                unit=unit.name,
                count=parts_and_fetters.to_break(effect, user, unit),
                among=effect.among,
                hint=use.option if own else None,
                by_action=use.timing == "action" and not own,
                by=None if own else user.name,
                rule=_RULE,
            )
        )
    play.push(steps[0] if len(steps) == 1 else AtOnce(choices=[*steps]))


def apply_annihilate(effect: vocabulary.Annihilate, play: Play[Battle], use: Use) -> None:
    by_action = play.state.attacks[-1].use.timing == "action"
    for unit in reached(play.state, effect, use):
        shatter(play, unit, unit.intact(), _RULE, by_action, use.unit)
