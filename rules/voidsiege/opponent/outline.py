"""A battle in outline, cheap enough to play hundreds of exchanges on: means take the place of dice.

It only ranks moves. Whatever is chosen is put to the real rules, which also give every figure that a player reads.
"""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import NamedTuple

from engine.odds import chances
from rules.voidsiege.forecast import attacks, worth
from rules.voidsiege.mechanics import battlefield, combat, scoring
from rules.voidsiege.model import terrain
from rules.voidsiege.model.battle import SEATS, Battle, Declared
from rules.voidsiege.model.commands import Command
from rules.voidsiege.model.geometry import SLACK, Point, approach

LIKELY = 0.5
"""A unit that is less likely than this to be standing engages nobody."""


class Order(NamedTuple):
    """A command, with units known by their place in `Field.units`."""

    command: Command
    unit: int
    to: Point | None = None
    target: int | None = None
    charge: bool = False


class Blow(NamedTuple):
    damage: float
    kills: float
    """The chance that it destroys its target."""
    weapon: str | None = None


MISS = Blow(0, 0)


class Field:
    """What does not change during a search, and the answers that are worth keeping."""

    def __init__(self, battle: Battle) -> None:
        self.battle, self.commands = battle, battle.commands
        self.units = [unit for unit in battle.units.values() if unit.present]
        self.numbers = {unit.name: number for number, unit in enumerate(self.units)}
        self.seats = [unit.seat for unit in self.units]
        self.sides = [[number for number, each in enumerate(self.seats) if each == seat] for seat in SEATS]
        self.guns = [battlefield.weapons(unit, melee=False) for unit in self.units]
        self.blades = [battlefield.weapons(unit, melee=True) for unit in self.units]
        self.full = [unit.profile.models * unit.profile.hp for unit in self.units]
        self.worth = [worth.unit_worth(battle, unit.name) / self.full[n] for n, unit in enumerate(self.units)]
        """Of one hit point, in average units."""
        if battle.scenario.survivors_break_ties:
            # As the end nears, a gun matters less and a hit point more.
            share, plain = battle.turn / scoring.last_turn(battle), len(self.full) / sum(self.full)
            self.worth = [each + (plain - each) * share for each in self.worth]
        self.engagement = battle.settings.engagement + SLACK
        self._walls = [piece.shape.bounds for piece in battle.terrain if piece.blocks_sight]
        self.sees, self.aim = cache(self._sees), cache(self._aim)
        self.run, self.die, self.guard = cache(self._run), cache(self._die), cache(self._guard)

    def order(self, declared: Declared) -> Order:
        command, unit = self.commands[declared.command], self.numbers[declared.unit or ""]
        return Order(command, unit, declared.to, self.numbers.get(declared.target or ""), declared.charge)

    def _sees(self, a: Point, b: Point) -> bool:
        """Most lines pass nowhere near a wall, and need no exact test."""
        (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
        near = any(x <= right and left <= x2 and y <= bottom and top <= y2 for x, y, x2, y2 in self._walls)
        return not (near and terrain.in_the_way(self.battle.terrain, a, b))

    def _guard(self, number: int, at: Point, digs_in: bool) -> int:
        """What Defend or Ditch adds to a unit's Resolve there."""
        unit = self.units[number]
        there = unit if at == unit.at else unit.but(at=at, cover=0)
        return 1 + (battlefield.cover(self.battle, there) if digs_in else 0)

    def _aim(
        self, unit: int, start: Point, style: combat.Style, target: int, at: Point, guard: int
    ) -> tuple[str | None, float, float]:
        """The best weapon that reaches, with the figures of `die`."""
        gap = math.dist(start, at) - self.units[target].marked - SLACK
        best, dice, mean = None, 0.0, 0.0
        for weapon in self.blades[unit] if style == "melee" else self.guns[unit]:
            if style == "melee" or (gap <= (weapon.range or 0) and self.sees(start, at)):
                each, harm = self.die(unit, weapon.name, style, target, guard)
                if each * harm > dice * mean:
                    best, dice, mean = weapon.name, each, harm
        return best, dice, mean

    def _run(self, unit: int, start: Point, goal: Point, short: float) -> Point | None:
        """Where a Run toward the goal ends, unless cover stops it."""
        end = approach(start, goal, 2 * self.units[unit].profile.move, short)
        return None if terrain.end_of_run(self.battle.terrain, start, end)[1] else end

    def _die(self, attacker: int, name: str, style: combat.Style, target: int, guard: int) -> tuple[float, float]:
        """The dice that each model throws, and the mean damage of one."""
        battle, unit, aimed_at = self.battle, self.units[attacker], self.units[target]
        weapon = unit.weapon(name)
        if guard or aimed_at.guarded:
            state = {"guarded": guard > 0, "dug_in": guard > 1, "cover": max(0, guard - 1)}
            aimed_at = aimed_at.but(**state)
        critical = 0 if combat.spared_criticals(aimed_at) else 1 / 6
        if (shield := aimed_at.shield) is not None:
            breach = chances.share(6, lambda die: combat.beats_shield(die, weapon.force, shield))
            wounds = breach * battle.settings.vehicle_damage
        else:
            grievous = combat.is_grievous(battle, weapon.force, aimed_at)
            wounds = 1 if grievous else attacks.damage_chance(battle, aimed_at)
        wounds *= combat.dice_per_lock(battle, unit, weapon, aimed_at)
        mean = critical * battle.settings.critical_damage + (combat.lock_needs(unit, style) / 6 - critical) * wounds
        return {"shoot": weapon.rof, "snap": 1, "melee": weapon.att}[style] or 0, mean


@dataclass(slots=True)
class Outline:
    field: Field
    at: list[Point]
    health: list[float]
    """The mean, counting the futures in which the unit is destroyed."""
    alive: list[float]
    spent: list[frozenset[str]]
    guard: list[int]
    points: list[int]
    last_spender: int

    @classmethod
    def of(cls, battle: Battle) -> "Outline":
        field = Field(battle)
        units = field.units
        return cls(
            field,
            at=[unit.at for unit in units],
            health=[unit.health for unit in units],
            alive=[1.0] * len(units),
            spent=[frozenset(unit.restrictions) for unit in units],
            guard=[field.guard(n, unit.at, unit.dug_in) if unit.guarded else 0 for n, unit in enumerate(units)],
            points=list(battle.points),
            last_spender=battle.last_spender,
        )

    def copy(self) -> "Outline":
        lists = self.at[:], self.health[:], self.alive[:], self.spent[:], self.guard[:], self.points[:]
        return Outline(self.field, *lists, self.last_spender)

    def may(self, unit: int, command: Command) -> bool:
        return command.never_blocked or self.spent[unit].isdisjoint(command.restrictions.all)

    def on_edge(self, unit: int) -> bool:
        real = self.field.units[unit]
        return real.place == "edge" and self.at[unit] == real.at

    def engaged(self, unit: int, at: Point) -> list[int]:
        field, places = self.field, self.at
        foes = field.sides[1 - field.seats[unit]]
        return [foe for foe in foes if math.dist(at, places[foe]) <= field.engagement and self.alive[foe] > LIKELY]

    def blow(self, unit: int, start: Point, style: combat.Style, target: int) -> Blow:
        """An attack with the best weapon that reaches, if both units are still there to make it."""
        field, alive, standing = self.field, self.alive[unit], self.alive[target]
        if not (alive and standing):
            return MISS
        best, dice, mean = field.aim(unit, start, style, target, self.at[target], self.guard[target])
        if best is None:
            return MISS
        hp, left = field.units[unit].profile.hp, self.health[unit] / alive
        # A wounded model fights as well as a whole one.
        models = math.ceil(left / hp) if left % 1 == 0 else (left + (hp - 1) / 2) / hp
        damage, kills = _harm(round(models * dice, 1), mean, round(self.health[target] / standing, 1))
        return Blow(min(damage * alive * standing, self.health[target]), kills * alive * standing, best)

    def rallied(self, unit: int) -> float:
        """The hit points that a Rally would bring back: all of a wounded model's, and some of the fallen."""
        profile, alive = self.field.units[unit].profile, self.alive[unit]
        left = self.health[unit] / alive if alive else 0
        missing = max(0, self.field.full[unit] - left)
        wounds = missing % profile.hp if left % 1 == 0 else min(missing, (profile.hp - 1) / 2)
        return alive * (wounds + (missing - wounds) * min(profile.resolve, 5) / 6)

    def pay(self, seat: int) -> None:
        self.points[seat] -= 1
        self.last_spender = seat

    def exchange(self, original: Order, response: Order | None = None) -> None:
        """Play out a command that has been paid for, and any response, in the order of Command Timing."""
        self._prepare(original)
        timing = response.command.timing if response else None
        first = timing == "before-attack" or (timing == "before-shooting" and not original.charge)
        if response and first:
            self._respond(response)
        self._attack(original)
        if response and not first:
            self._respond(response)

    def _respond(self, order: Order) -> None:
        self.pay(self.field.seats[order.unit])
        if order.command.while_engaged or not self.engaged(order.unit, self.at[order.unit]):
            self._prepare(order)
            self._attack(order)

    def _prepare(self, order: Order) -> None:
        command, unit, field = order.command, order.unit, self.field
        self.spent[unit] |= command.restrictions.all
        if order.to and order.to != self.at[unit]:
            self.at[unit], self.guard[unit] = order.to, min(1, self.guard[unit])
        if command.effect in ("defend", "ditch"):
            self.guard[unit] = field.guard(unit, self.at[unit], command.effect == "defend")
        elif command.effect == "rally":
            self.health[unit] += self.rallied(unit)

    def _attack(self, order: Order) -> None:
        unit, target = order.unit, order.target
        if target is None:
            return
        self._strike(unit, style_of(order), target)
        if order.charge and self.field.battle.settings.strike_back:
            self._strike(target, "melee", unit)

    def _strike(self, unit: int, style: combat.Style, target: int) -> None:
        blow = self.blow(unit, self.at[unit], style, target)
        if blow.weapon:
            self.guard[target] = 0
            self.health[target] -= blow.damage
            self.alive[target] = min(self.alive[target] - blow.kills, self.health[target])
            if self.alive[target] < 0.02:
                self.health[target] = self.alive[target] = 0


def style_of(order: Order) -> combat.Style:
    return "melee" if order.charge else "snap" if order.command.attack == "snap" else "shoot"


@lru_cache(maxsize=65536)
def _harm(dice: float, mean: float, health: float) -> tuple[float, float]:
    """The mean damage that counts, and the chance of a kill. A fraction lies between its two whole numbers."""
    if part := dice % 1:
        low, high = _harm(dice // 1, mean, health), _harm(dice // 1 + 1, mean, health)
    elif part := health % 1:
        low, high = _harm(dice, mean, health // 1), _harm(dice, mean, health // 1 + 1)
    else:
        size = math.ceil(mean)
        spread = chances.successes(int(dice), mean / size).items()
        damage = sum(chance * min(health, hits * size) for hits, chance in spread)
        return damage, min(1.0, sum(chance for hits, chance in spread if hits * size >= health))
    return low[0] + (high[0] - low[0]) * part, low[1] + (high[1] - low[1]) * part
