"""The sensible commands for an activation, rated by how the turn would end after the enemy's best response."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from engine.common import patience
from engine.common.answers import Declaration
from engine.common.refusal import Refusal
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.declaring.places import places
from rules.voidsiege.forecast import worth
from rules.voidsiege.forecast.warnings import forecast_of, loses
from rules.voidsiege.mechanics import scoring, special_rules
from rules.voidsiege.model.battle import Battle, Declared, opponent
from rules.voidsiege.model.commands import SNAP_FIRE
from rules.voidsiege.model.places import Place
from rules.voidsiege.opponent.lookahead import Lookahead
from rules.voidsiege.opponent.outline import Order, Outline, style_of

_SEARCHED, _FOR_ONE_UNIT = 14, 6
_SOONER = 0.1
"""The share of a command's own gain that counts twice, so that what is good is not put off."""
_SCORING, _A_RESTRICTION, _OFF_THE_EDGE, _DECIDES, _IDLING, _NOTHING = 0.8, 0.004, 0.15, 10.0, 0.02, 0.001

Reason = Literal["attack", "holds", "denies", "objective", "closes", "recovers", "scores", "guards", "place", "waits"]


class Rated(NamedTuple):
    value: float
    declaration: Declaration
    reason: Reason
    place: Place | None = None
    response: Declaration | None = None
    """The enemy's best, where that is not a pass."""


class _Option(NamedTuple):
    order: Order
    place: Place | None
    gains: dict[Reason, float]
    """What it does at once."""

    @property
    def gain(self) -> float:
        command = self.order.command
        return sum(self.gains.values()) - _A_RESTRICTION * (len(command.restrictions.all) + bool(command.move))

    @property
    def reason(self) -> Reason:
        best = max(self.gains, key=lambda reason: self.gains[reason])
        if self.gains[best] > _NOTHING:
            return best
        return "attack" if self.order.target is not None else "place" if self.place else "guards"


_DISCARD = Declaration(command="Discard")


def best(declaring: Declaring) -> Rated:
    return _Search(declaring).best()


def at_a_glance(declaring: Declaring) -> list[Declaration]:
    """The commands that gain something at once, best first, with no thought for what follows."""
    legal = _Search(declaring).legal()
    return [declaration for option, declaration in legal if option.gain > 0] or [_DISCARD]


class _Search:
    def __init__(self, declaring: Declaring) -> None:
        self.declaring, self.battle, self.seat = declaring, declaring.battle, declaring.seat
        self.ahead = Lookahead(self.battle)
        self.field, self.ground, self.start = self.ahead.field, self.ahead.ground, self.ahead.start
        self.stakes = self.ahead.stakes(self.start, self.seat, self.ground.score(self.start, self.seat))
        self.start.pay(self.seat)
        self._before = self._standing(self.start)

    def best(self) -> Rated:
        legal = list(self.legal())
        best = Rated(self._value(None) - _IDLING, _DISCARD, "waits")
        if pressing := self._pressing(legal):
            legal, best = pressing, best._replace(value=-math.inf)
        unanswered = [(self._value(option), option, declaration) for option, declaration in legal]
        for value, option, declaration in sorted(unanswered, key=lambda each: -each[0]):
            if value <= best.value:
                break  # A response can only make it worse.
            rated = Rated(value, declaration, option.reason, option.place)
            for response in self.ahead.responses(self.start, option.order):
                if rated.value > best.value and (answered := self._value(option, response)) < rated.value:
                    rated = rated._replace(value=answered, response=self.ahead.declaration(self.start, response))
            best = max(best, rated, key=lambda each: each.value)
        return best

    def _pressing(self, legal: list[tuple[_Option, Declaration]]) -> list[tuple[_Option, Declaration]]:
        """A side that is neither ahead nor in a fight must go and find one, however poor its chances."""
        battle, seat = self.battle, self.seat
        ahead = battle.vp[seat] > battle.vp[opponent(seat)] or self.ground.points(self.start, seat) > 0
        fighting = any(option.order.target is not None and option.order.to is None for option, _ in legal)
        if ahead or fighting or any(self.start.engaged(unit, self.start.at[unit]) for unit in self.field.sides[seat]):
            return []
        return [each for each in legal if sum(each[0].gains.values()) > _NOTHING]

    def _value(self, option: _Option | None, response: Order | None = None) -> float:
        end = self.ahead.after(self.start, option.order if option else None, response)
        value = self.ground.value(end, self.seat)
        return value + _SOONER * option.gain + option.gains.get("scores", 0) if option else value

    def legal(self) -> Iterator[tuple[_Option, Declaration]]:
        """The options that look best and that the rules allow, with room for every unit's."""
        options = [self._option(*each) for unit in self.ahead.actors[self.seat] for each in self._orders(unit)]
        taken: Counter[int] = Counter()
        for option in sorted(options, key=lambda each: -each.gain):
            unit = option.order.unit
            # Staying put and keeping out of harm gain little at a glance, so only the search can judge them.
            modest = option.order.to is None or (option.place and option.place.reason in ("hidden", "outranges"))
            if not modest and (taken[unit] >= _FOR_ONE_UNIT or taken.total() >= _SEARCHED):
                continue
            declaration = self.ahead.declaration(self.start, option.order)
            with suppress(Refusal):
                if not loses(self.battle, self.declaring.validate(declaration)):
                    taken[unit] += not modest
                    yield option, declaration

    def _orders(self, unit: int) -> Iterator[tuple[Order, Place | None]]:
        start, commands, real = self.start, self.field.commands, self.field.units[unit]
        engaged = start.engaged(unit, real.at)
        usable = {name: each for name, each in commands.items() if start.may(unit, each)}
        usable = {name: each for name, each in usable.items() if each.while_engaged or not engaged}
        yield from ((order, None) for order in self.ahead.charges(start, unit, engaged))
        for name, shooting in (("Move", "Advance"), ("Run", "Assault"), ("Overrun", None)):
            patience.check()
            if name not in usable or (name == "Overrun" and not self._far_off(unit)):
                continue
            for place in places(self.battle, real, commands[name]):
                if name != "Move" and math.dist(real.at, place.at) <= real.profile.move:
                    continue
                yield Order(commands[name], unit, place.at), place
                if shooting in usable:
                    order = Order(commands[shooting], unit, place.at)
                    if (target := self.ahead.best_shot(start, order, self.stakes)[1]) is not None:
                        yield order._replace(target=target), place
        for name in ("Shoot", SNAP_FIRE):
            for foe in self.ahead.foes(unit) if name in usable else []:
                order = Order(commands[name], unit, None, foe)
                if start.blow(unit, real.at, style_of(order), foe).weapon:
                    yield order, None
        threatened = start.points[opponent(self.seat)] > 0 and not real.guarded
        wanted = {"Defend": threatened, "Rally": real.health < self.field.full[unit], "Tap": True, "Cap": True}
        yield from ((Order(usable[name], unit), None) for name in wanted if wanted[name] and name in usable)

    def _far_off(self, unit: int) -> bool:
        """Whether a Run would leave it short of every objective or, with none, of a fight."""
        real = self.field.units[unit]
        gaps = [math.dist(real.at, goal.objective.at) - 2 for goal in self.ground.goals[self.seat]]
        return min(gaps) > 2 * real.profile.move if gaps else self.ground.to_a_fight(self.start, unit) < 0

    def _option(self, order: Order, place: Place | None) -> _Option:
        after = self.start.copy()
        after.exchange(order._replace(target=None))
        moved = self._standing(after) if order.to else self._before
        gains = {reason: moved[reason] - self._before[reason] for reason in moved}
        if order.to and self.start.on_edge(order.unit):
            gains["closes"] += _OFF_THE_EDGE
        before = self.ground.strength(self.start, self.seat) + self.ground.score(after, self.seat)
        if order.target is not None:
            after.exchange(order)
        harm = self.ground.strength(after, self.seat) + self.ground.score(after, self.seat) - before
        gains["recovers" if order.target is None else "attack"] = harm
        if extra := self._beyond_the_outline(order):
            gains["scores"] = extra
        return _Option(order, place, gains)

    def _standing(self, outline: Outline) -> dict[Reason, float]:
        ground, seat = self.ground, self.seat
        return {
            "holds": ground.a_point * ground.points(outline, seat),
            "denies": -ground.a_point * ground.points(outline, opponent(seat)),
            "objective": 0 if ground.last else ground.objectives(outline, seat),
            "closes": ground.fighting(outline, seat),
        }

    def _beyond_the_outline(self, order: Order) -> float:
        """What a command scores by itself, less what Toxic takes for it."""
        battle, unit = self.battle, self.field.units[order.unit]
        raids, poisoned = scoring.base_to_raid(battle, unit), special_rules.poisoners(battle, unit)
        if order.command.mines:
            with suppress(Refusal):
                return _mining(battle, self.declaring.validate(self.ahead.declaration(self.start, order)))
            return 0
        total = _SCORING if raids else 0
        if poisoned:
            stays = Declared(seat=self.seat, command="Move", unit=unit.name, to=unit.at)
            total += min(0, worth.balance(battle, forecast_of(self.declaring, stays), self.seat))
        return total


def _mining(battle: Battle, planned: Declared) -> float:
    value = next(each.value for each in battle.objectives if each.name == planned.objective)
    if value is None:
        return _SCORING
    return _DECIDES if battle.vp[planned.seat] + value == battle.scenario.goal else -_SCORING
