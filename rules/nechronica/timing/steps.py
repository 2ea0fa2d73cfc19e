"""Every step that a battle can save on its agenda."""

from rules.nechronica.timing import (
    attack,
    auto_triggers,
    check_timing,
    closing,
    count,
    damage_timing,
    declare,
    hit_locations,
    non_attack_checks,
    party_check,
    rounds,
    side_by_side,
    staking,
)
from rules.nechronica.timing.effects import apply_effects, madness_effects, movement_effects, part_effects

BattleStep = (
    rounds.BeginBattle
    | rounds.BeginRound
    | rounds.NextCount
    | rounds.Recover
    | rounds.EndBattle
    | count.DeclareActions
    | count.RapidWindow
    | count.ResolveRapids
    | count.ResolveActions
    | declare.AskToPay
    | declare.Held
    | declare.ShowChange
    | apply_effects.Apply
    | apply_effects.Finish
    | apply_effects.Adjudicate
    | auto_triggers.Trigger
    | closing.Closing
    | side_by_side.SideBySide
    | check_timing.Roll
    | check_timing.RollAgain
    | check_timing.CheckWindow
    | party_check.RollTogether
    | party_check.PartyWindow
    | staking.Stake
    | staking.StakeTogether
    | non_attack_checks.ConcludeCheck
    | non_attack_checks.ChangeFetter
    | attack.ConcludeAttack
    | attack.Misfire
    | attack.EndAttack
    | attack.Chain
    | attack.MayStrike
    | attack.FollowUp
    | hit_locations.PickLocation
    | hit_locations.AtOnce
    | damage_timing.Land
    | damage_timing.Spread
    | damage_timing.DamageTiming
    | damage_timing.DamageWindow
    | damage_timing.ApplyDamage
    | damage_timing.Explode
    | damage_timing.Dismember
    | damage_timing.ConcludeDismemberment
    | damage_timing.Aftershock
    | part_effects.BreakParts
    | part_effects.RepairParts
    | part_effects.ShareRepairs
    | part_effects.Revive
    | madness_effects.GainMadness
    | madness_effects.LoseMadness
    | madness_effects.RetypeFetter
    | madness_effects.Settle
    | movement_effects.Shift
    | movement_effects.ConcludeEscape
)

side_by_side.SideBySide.model_rebuild()
