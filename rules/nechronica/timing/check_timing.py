"""Check timing, which every check goes through, and the effects that work in it."""

from typing import Literal

from engine.common.stored import Seat
from engine.timing.agenda import Play, Step
from rules.nechronica.declaring import options
from rules.nechronica.declaring.legality import Timing
from rules.nechronica.mechanics import adjustments, check_and_damage, disarming, prospects
from rules.nechronica.model import events, vocabulary
from rules.nechronica.model.battle import Battle, Check, Use
from rules.nechronica.model.events import tell
from rules.nechronica.model.facts import WindowView
from rules.nechronica.model.terms import REROLL
from rules.nechronica.timing.auto_triggers import triggered
from rules.nechronica.timing.declare import OpenWindow, show_check
from rules.nechronica.timing.effects import madness_effects
from rules.nechronica.views import prompts


class Roll(Step[Battle]):
    """Roll a check and open its window. The step that follows takes it off `battle.checks`."""

    step: Literal["roll"] = "roll"
    check: Check
    dice: int = 1

    def run(self, play: Play[Battle]) -> None:
        roll(play, self.check, self.dice)
        play.push(CheckWindow())


def roll(play: Play[Battle], check: Check, dice: int = 1) -> None:
    check.dice = [play.roll(10) for _ in range(dice)]
    check.depth = len(play.state.attacks)
    play.state.checks.append(check)
    show_check(play, first=True)


def conclude(play: Play[Battle]) -> tuple[Check, list[int]]:
    """Close the check in hand, and give its results."""
    battle, check = play.state, play.state.checks[-1]
    results, prospect = check_and_damage.results(battle, check), prospects.prospect(battle, check)
    tell(play, events.CheckClosed(unit=check.unit, kind=check.kind, prospect=prospect, rule="nc.check.resolve"))
    return battle.checks.pop(), results


def abandon_if_disarmed(play: Play[Battle]) -> bool:
    """Drop the check in hand, and fail its maneuver, if a response has broken the part or destroyed the user."""
    battle, check = play.state, play.state.checks[-1]
    use, obstacle = disarming.rolled_for(battle, check), disarming.during(battle, check)
    if use and obstacle:
        tell(play, events.Failed(name=use.name, obstacle=obstacle, rule=obstacle.rule))
        battle.checks.pop()
    return obstacle is not None


class CheckWindow(OpenWindow):
    step: Literal["check-window"] = "check-window"

    @property
    def timing(self) -> Timing:
        return "check"

    def awaited(self, state: Battle) -> list[Seat]:
        return [] if disarming.during(state, state.checks[-1]) else super().awaited(state)

    def stakes(self, state: Battle, offers: list[options.Offer]) -> WindowView:
        """The outcome, and each other that this player could bring about: 3 and 4 both miss, but not with Support 2."""
        shifts: dict[str, dict[tuple[str, str], int]] = {"hinder": {}, "support": {}}
        for _, plan in offers:
            for effect in plan.use.effects:
                if isinstance(effect, vocabulary.Adjust):
                    shifts[effect.do][plan.use.unit, plan.use.name] = effect.by
        down, up = sum(shifts["hinder"].values()), sum(shifts["support"].values())
        check = state.checks[-1]
        reachable = dict.fromkeys(prospects.prospect(state, check, shift) for shift in range(-down, up + 1))
        return WindowView(prospect=prospects.prospect(state, check), reachable=tuple(reachable))

    def situation(self, state: Battle) -> list[str]:
        return prompts.check_stands(state)

    def question(self, state: Battle) -> str:
        return prompts.check_timing(state)

    def special(self, play: Play[Battle], seat: Seat, use: Use, say: str | None) -> None:
        battle, check, unit = play.state, play.state.checks[-1], play.state.units[use.unit]
        free = use.option == check_and_damage.free_reroll(battle)
        rule, option = ("nc.check.immediate", use.option) if free else ("nc.check.madness-reroll", None)
        tell(
            play,
            events.Declared(unit=unit.name, name=REROLL, timing="check", option=option, ap=unit.ap, say=say, rule=rule),
        )
        if free:
            attack = battle.attacks[-1]
            attack.strike = attack.strike.model_copy(update={"rerolls": attack.strike.rerolls - 1})
            play.push(RollAgain())
            return
        check.reroll_fetter = use.option
        check.rerolls += 1
        price = madness_effects.GainMadness(unit=unit.name, hint=use.option, rule=rule)
        play.push(price, RollAgain(), *triggered(battle, "reroll", [unit]))


class RollAgain(Step[Battle]):
    step: Literal["roll-again"] = "roll-again"

    def run(self, play: Play[Battle]) -> None:
        _roll_again(play)
        show_check(play)


def _roll_again(play: Play[Battle]) -> None:
    dice = play.state.checks[-1].dice
    dice[dice.index(min(dice))] = play.roll(10)


def apply_to_check(effect: vocabulary.AnyEffect, play: Play[Battle], use: Use) -> None:
    adjustments.adjust(play.state, use, effect)


def apply_reroll(effect: vocabulary.Reroll, play: Play[Battle], use: Use) -> None:
    _roll_again(play)
