"""Every sensible command for an activation, rated."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from engine.common.answers import Declaration
from engine.common.refusal import Refusal
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.forecast import worth
from rules.voidsiege.forecast.warnings import forecast_of, loses
from rules.voidsiege.mechanics import battlefield, scoring, special_rules
from rules.voidsiege.model.battle import Battle, Declared, Unit, opponent
from rules.voidsiege.model.geometry import TABLE, within
from rules.voidsiege.opponent import ground

_NEAREST_FOES, _MOST_UNITS = 3, 8
"""It looks no further, so that a large army is no slower to command than a small one."""
_SCORING, _A_RESTRICTION, _OFF_THE_EDGE, _DECIDES = 0.8, 0.004, 0.15, 10.0

Reason = Literal["attack", "objective", "closes", "recovers", "scores", "nothing"]


class Rated(NamedTuple):
    value: float
    declaration: Declaration
    reason: Reason


def rate(declaring: Declaring) -> list[Rated]:
    """Best first. Discard is always among them."""
    battle = declaring.battle
    found = [Rated(0, Declaration(command="Discard"), "nothing")]
    freshest = sorted(battle.standing(declaring.seat), key=lambda unit: unit.tokens)[:_MOST_UNITS]
    for unit in freshest:
        found += _UnitsOptions(declaring, unit).rated()
    return sorted(found, key=lambda each: -each.value)


class _UnitsOptions:
    def __init__(self, declaring: Declaring, unit: Unit) -> None:
        self.declaring, self.battle, self.unit = declaring, declaring.battle, unit
        self.goals = ground.goals(self.battle, unit.seat)
        foes = self.battle.standing(opponent(unit.seat))
        self.foes = sorted(foes, key=lambda foe: math.dist(foe.at, unit.at))[:_NEAREST_FOES]
        self.here = self._ground(unit.at)
        self._forecasts: dict[tuple[object, ...], float] = {}

    def rated(self) -> Iterator[Rated]:
        best_shot = 0.0
        for declaration in self._candidates():
            with suppress(Refusal):
                planned = self.declaring.validate(declaration)
                each = self._rate(declaration, planned)
                command = self.battle.commands[planned.command]
                if planned.command == "Shoot":
                    best_shot = max(best_shot, each.value)
                elif "Shoot" in command.restrictions.all and not planned.target:
                    each = each._replace(value=each.value - best_shot)  # It gives up this turn's shot.
                yield each

    def _candidates(self) -> Iterator[Declaration]:
        """Shoot comes first, since the others are measured against it."""
        unit, places = self.unit, self._places()
        wanted = Declaration(unit=unit.name)
        guns = [weapon.name for weapon in battlefield.weapons(unit, melee=False)][:3]
        for command in ("Shoot", "Snap Fire"):
            yield from (wanted.but(command=command, target=foe.name, weapon=gun) for foe in self.foes for gun in guns)
        for foe in self.foes:
            if battlefield.weapons(unit, melee=True) and within(unit.at, foe.at, 2 * unit.profile.move + 1):
                yield from (wanted.but(command=each, target=foe.name, charge=True) for each in ("Move", "Assault"))
        for place in places:
            yield from (wanted.but(command=each, to=place) for each in ("Move", "Run", "Overrun"))
            if guns and "Shoot" not in unit.restrictions:
                for command in ("Advance", "Assault"):
                    yield from (wanted.but(command=command, to=place, target=foe.name) for foe in self.foes)
        yield from (wanted.but(command=each) for each in ("Rally", "Tap", "Cap") if each in self.battle.commands)

    def _places(self) -> list[str]:
        by_distance = sorted(self.goals, key=lambda goal: math.dist(goal.objective.at, self.unit.at))
        unheld = [goal for goal in by_distance if goal.weight > 0 and not self._held(goal)]
        places = [f"toward {goal.objective.name}" for goal in unheld[:2]]
        places += [f"toward {foe.name}" for foe in self.foes[:1]]
        if any(goal.weight < 0 for goal in by_distance[:1]) or (self.unit.place == "edge" and not places):
            places.append(_beside(self.unit))
        return places

    def _held(self, goal: ground.Goal) -> bool:
        return battlefield.near(self.battle, self.unit.seat, goal.objective, 2)

    def _ground(self, at: tuple[float, float]) -> tuple[float, float]:
        battle, unit = self.battle, self.unit
        return ground.for_objectives(battle, unit, at, self.goals), ground.for_fighting(battle, unit, at)

    def _rate(self, declaration: Declaration, planned: Declared) -> Rated:
        battle, command = self.battle, self.battle.commands[planned.command]
        there = self._ground(planned.to) if planned.to else self.here
        parts: dict[Reason, float] = {
            "attack" if planned.target else "recovers": self._fighting(planned),
            "objective": there[0] - self.here[0],
            "closes": there[1] - self.here[1] + (_OFF_THE_EDGE if self.unit.place == "edge" else 0),
            "scores": _scoring(battle, planned),
        }
        value = sum(parts.values()) - _A_RESTRICTION * (len(command.restrictions.all) + bool(command.move))
        return Rated(value, declaration, max(parts, key=lambda reason: parts[reason]))

    def _fighting(self, planned: Declared) -> float:
        """A shot is the same from wherever it is fired, so each is forecast once."""
        command = self.battle.commands[planned.command]
        if not (planned.target or command.effect == "rally" or special_rules.poisoners(self.battle, self.unit)):
            return 0
        key = (planned.target, planned.weapon, planned.charge, command.attack if not planned.charge else command.effect)
        if key not in self._forecasts:
            self._forecasts[key] = worth.balance(self.battle, forecast_of(self.declaring, planned), self.unit.seat)
        return self._forecasts[key]


def _beside(unit: Unit) -> str:
    """A point one Move along the table, toward its middle and perhaps past it."""
    x, y = unit.at
    step = (unit.profile.move - 0.01) * (1 if x <= TABLE / 2 else -1)
    return f"{x + step:.3f},{y:.3f}"


def _scoring(battle: Battle, planned: Declared) -> float:
    if loses(battle, planned):
        return -_DECIDES
    effect, goal = battle.commands[planned.command].effect, battle.scenario.goal or 0
    if effect == "cap":
        value = next(each.value or 0 for each in battle.objectives if each.name == planned.objective)
        return _DECIDES if battle.vp[planned.seat] + value == goal else 0
    if effect == "tap" or scoring.base_to_raid(battle, battle.actor(planned)):
        return _SCORING
    return 0
