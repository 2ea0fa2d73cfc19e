"""The forecast of one exchange: each phase of `resolve_full_mode`, with chances in place of dice.

A choice on the way is made as silence would make it.
"""

from functools import partial
from itertools import groupby

from pydantic import TypeAdapter

from engine.common.memo import once_per_position
from engine.odds import chances
from engine.odds.chances import Spread
from rules.voidsiege.declaring.map_checks import charge_end
from rules.voidsiege.forecast import attacks, damage
from rules.voidsiege.forecast.scratch import Scratch
from rules.voidsiege.mechanics import battlefield, combat, resolution_order, special_rules
from rules.voidsiege.mechanics.resolution_order import PhaseName
from rules.voidsiege.model.battle import Battle, Boost, Declared, Unit
from rules.voidsiege.model.forecast import Forecast
from rules.voidsiege.model.geometry import within
from rules.voidsiege.model.obstacles import Destroyed, Obstacle

_COMMANDS = TypeAdapter(list[Declared])


def forecast(battle: Battle, declared: list[Declared], paid: int = 0) -> Forecast:
    """Of these commands, the original first. The first `paid` of them have taken their tokens already."""
    return _forecast(battle, _COMMANDS.dump_json(declared), paid)


@once_per_position
def _forecast(battle: Battle, commands_as_json: bytes, paid: int) -> Forecast:
    declared = _COMMANDS.validate_json(commands_as_json)
    scratch, found = Scratch(battle, declared), Forecast()
    commands = [_Command(scratch, of, found) for of in range(len(declared))]
    for command in commands[paid:]:
        command.take_token()
    phases = resolution_order.sequence(scratch.battle)
    for of, run in groupby(phases, lambda phase: phase.of):
        commands[of].play_all([phase.name for phase in run])
    _sum_up(battle, scratch, found)
    return found


def _sum_up(battle: Battle, scratch: Scratch, found: Forecast) -> None:
    for unit, fates in zip(scratch.units, scratch.fates(), strict=True):
        before = battle.units[unit.name].health
        found.odds[unit.name] = chances.odds_of(
            [(chance, fallen, not models) for (fallen, models, _), chance in fates.items()]
        )
        found.health[unit.name] = sum(
            chance * (models * unit.profile.hp - damage_taken - before)
            for (_, models, damage_taken), chance in fates.items()
        )


class _Command:
    def __init__(self, scratch: Scratch, of: int, found: Forecast) -> None:
        self.scratch, self.of, self.found = scratch, of, found
        self.battle = scratch.battle
        self.declared = scratch.declared[of]

    @property
    def unit(self) -> Unit:
        return self.battle.actor(self.declared)

    def take_token(self) -> None:
        if self.declared.dropped:
            self.scratch.fork(lambda: chances.die(6), self._will_of_the_masters)
        for boost in self.declared.boosts:
            self.scratch.fork(lambda: chances.die(3), partial(self._schism, boost))

    def play_all(self, phases: list[PhaseName]) -> None:
        """Phases with none of another command's between them."""
        whole = "lock" in phases and "apply" in phases and attacks.is_plain(self.battle, self.declared)
        for phase in phases:
            if whole and phase == "lock":
                self.scratch.each(self._lock)
                resolve = attacks.resolve_last if self._harms_last() else attacks.resolve_at_once
                resolve(self.scratch, self.of)
            elif not (whole and phase in ("aim", "wound", "apply")):
                self.play(phase)

    def _harms_last(self) -> bool:
        """Whether nothing can harm its target after it. Only a strike back, Toxic or a chain of responses could."""
        declared = self.scratch.declared
        return len(declared) <= 2 and not any(each.charge for each in declared) and not self._toxic_units()

    def _toxic_units(self) -> list[Unit]:
        return [each for each in self.battle.units.values() if each.profile.rules and special_rules.has("Toxic", each)]

    def play(self, phase: PhaseName) -> None:
        match phase:
            case "begin":
                self.scratch.each(self._begin)
                self._horde_rule()
                self._toxic()
            case "remeasure":
                self.scratch.each(self._remeasure)
            case "move":
                self.scratch.each(self._move)
            case "effect":
                self._effect()
            case "aim":
                self.scratch.each(self._aim)
            case "lock":
                self.scratch.each(self._lock)
                attacks.roll_criticals(self.scratch, self.of)
            case "wound":
                self.scratch.each(partial(attacks.wound, self.scratch, self.of))
            case "apply":
                attacks.apply(self.scratch, self.of)
            case "strike-back":
                self.scratch.each(self._strike_back)
                attacks.roll_criticals(self.scratch, self.of)
                self.play("wound")
                self.play("apply")

    def _fail(self, obstacle: Obstacle, whole: bool) -> None:
        self.declared.attack_failed = True
        self.declared.halted = whole
        # Whether a unit is destroyed depends on the dice, so any other reason is the better one to give.
        if isinstance(self.found.obstacles.get(self.of), Destroyed | None):
            self.found.obstacles[self.of] = obstacle

    def _will_of_the_masters(self, die: int) -> None:
        needs = battlefield.standing_resolve(self.battle, self.unit)
        lost = min(self.unit.models, combat.lost_to_will(die, needs))
        self.unit.models -= lost
        self.scratch.lose(self.unit, lost)

    def _schism(self, boost: Boost, roll: int) -> None:
        boost.roll = roll
        self.unit.host -= 1

    def _begin(self) -> None:
        obstacle = battlefield.obstacle_to_beginning(self.battle, self.of)
        obstacle = obstacle or battlefield.obstacle_to_acting(self.battle, self.declared)
        if obstacle:
            self._fail(obstacle, whole=True)
        else:
            self.found.begun.add(self.of)

    def _horde_rule(self) -> None:
        if special_rules.has(special_rules.HORDE, self.unit):
            chance = chances.share(6, lambda die: die >= special_rules.HORDE_RETURNS)
            self.scratch.fork(partial(self._returning, chance), self._bring_back)

    def _returning(self, chance: float) -> Spread | None:
        return None if self.declared.halted else chances.successes(self.unit.profile.models - self.unit.models, chance)

    def _bring_back(self, models: int) -> None:
        self.unit.models += models

    def _toxic(self) -> None:
        sources = self._toxic_units()
        for source in sources:
            self.scratch.fork(partial(self._poison, source), partial(attacks.take, self.scratch, self.unit))
        if sources:
            self.scratch.each(self._survive)

    def _poison(self, source: Unit) -> Spread | None:
        if self.declared.halted or not any(each is source for each in special_rules.poisoners(self.battle, self.unit)):
            return None
        batch = damage.Batch(source.models, 1.0, 1, 0, attacks.damage_chance(self.battle, self.unit))
        hurt = damage.spread((batch,), self.unit.shield)
        passes = chances.successes(1, self._resolve_test())
        return chances.then(passes, lambda passed: {0: 1.0} if passed else hurt)

    def _resolve_test(self) -> float:
        needs = battlefield.standing_resolve(self.battle, self.unit)
        return chances.share(6, lambda die: battlefield.passes_test(die, needs))

    def _survive(self) -> None:
        if not self.declared.halted and not self.unit.models:
            self.declared.attack_failed = self.declared.halted = True

    def _remeasure(self) -> None:
        target = self.battle.target(self.declared)
        if not within(self.declared.to or self.unit.at, target.at, battlefield.CONTACT):
            self.declared.to = charge_end(self.battle, self.declared, None)

    def _move(self) -> None:
        self._survive()
        if not self.declared.halted:
            self.battle.relocate(self.unit, battlefield.end_of_move(self.battle, self.declared).at)

    def _effect(self) -> None:
        effect = self.battle.commands[self.declared.command].effect
        if effect in ("defend", "ditch"):
            self.scratch.each(partial(self._guard, digs_in=effect == "defend"))
        elif effect == "rally":
            self.scratch.fork(lambda: self._returning(self._resolve_test()), self._rally)

    def _guard(self, digs_in: bool) -> None:
        if not self.declared.halted:
            self.unit.guard(digs_in)

    def _rally(self, returned: int) -> None:
        self._bring_back(returned)
        self.unit.damage = 0

    def _aim(self) -> None:
        if self.declared.attack_failed:
            return
        obstacle = battlefield.fallen_side(self.battle, self.declared)
        obstacle = obstacle or battlefield.obstacle_to_attack(self.battle, self.declared)
        if obstacle:
            self._fail(obstacle, whole=False)

    def _lock(self) -> None:
        self._aim()
        if self.declared.attack_failed or not self.declared.weapon:
            return
        attack, style = combat.attack_of(self.battle, self.declared), combat.style_of(self.battle, self.declared)
        shot = self.scratch.shots[self.of] = attacks.shot_of(self.battle, attack, style)
        if self.of not in self.found.numbers:
            self.found.numbers[self.of] = attacks.numbers_of(self.battle, shot)

    def _strike_back(self) -> None:
        if self.declared.attack_failed:
            return
        if attack := combat.strike_back(self.battle, self.battle.target(self.declared), self.unit):
            self.scratch.shots[self.of] = attacks.shot_of(self.battle, attack, "melee")
