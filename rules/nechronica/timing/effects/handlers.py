"""Each effect of the vocabulary, with the function that carries it out."""

from collections.abc import Callable
from typing import Any

from engine.timing.agenda import Play
from rules.nechronica.model import vocabulary
from rules.nechronica.model.battle import Battle, Use
from rules.nechronica.timing import attack, check_timing, damage_timing, non_attack_checks
from rules.nechronica.timing.effects import (
    boons,
    break_effects,
    madness_effects,
    misc_effects,
    movement_effects,
    part_effects,
)

EFFECTS: dict[type, Callable[[Any, Play[Battle], Use], None]] = {
    vocabulary.Strike: attack.apply_strike,
    vocabulary.ExtraAttack: attack.apply_extra_attack,
    vocabulary.Adjust: check_timing.apply_to_check,
    vocabulary.Reroll: check_timing.apply_reroll,
    vocabulary.FixDie: check_timing.apply_to_check,
    vocabulary.SetResult: check_timing.apply_to_check,
    vocabulary.VoidHinder: check_timing.apply_to_check,
    vocabulary.Boost: damage_timing.apply_to_damage,
    vocabulary.Widen: damage_timing.apply_to_damage,
    vocabulary.AddExtra: damage_timing.apply_to_damage,
    vocabulary.Defend: damage_timing.apply_to_damage,
    vocabulary.Strip: damage_timing.apply_to_damage,
    vocabulary.Protect: damage_timing.apply_to_damage,
    vocabulary.Sacrifice: damage_timing.apply_to_damage,
    vocabulary.Madden: madness_effects.apply_madden,
    vocabulary.Soothe: madness_effects.apply_soothe,
    vocabulary.Retype: madness_effects.apply_retype,
    vocabulary.Stagger: misc_effects.apply_stagger,
    vocabulary.Drain: misc_effects.apply_drain,
    vocabulary.Discount: misc_effects.apply_discount,
    vocabulary.Spine: misc_effects.apply_spine,
    vocabulary.Modify: boons.apply_boon,
    vocabulary.Trait: boons.apply_boon,
    vocabulary.Grant: boons.apply_boon,
    vocabulary.Alter: boons.apply_boon,
    vocabulary.Bind: misc_effects.apply_bind,
    vocabulary.TakeOver: misc_effects.apply_take_over,
    vocabulary.Cancel: misc_effects.apply_cancel,
    vocabulary.Borrow: misc_effects.apply_borrow,
    vocabulary.Reinforce: misc_effects.apply_reinforce,
    vocabulary.Transform: misc_effects.apply_transform,
    vocabulary.Move: movement_effects.apply_move,
    vocabulary.HinderMove: movement_effects.apply_hinder_move,
    vocabulary.Place: movement_effects.apply_place,
    vocabulary.Break: break_effects.apply_break,
    vocabulary.Annihilate: break_effects.apply_annihilate,
    vocabulary.Repair: part_effects.apply_repair,
    vocabulary.Tune: part_effects.apply_tune_or_refresh,
    vocabulary.Refresh: part_effects.apply_tune_or_refresh,
    vocabulary.Converse: non_attack_checks.apply_converse,
}
"""VoidMadness is not here, since it is only ever a choice in `GainMadness`."""
