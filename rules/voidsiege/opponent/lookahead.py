"""The rest of a turn, played in outline by both sides, each taking what gains it most at once."""

import math
from collections.abc import Iterator
from operator import itemgetter

from engine.common import patience
from engine.common.answers import Declaration
from rules.voidsiege.mechanics.battlefield import CONTACT, barred
from rules.voidsiege.model.battle import SEATS, Battle, opponent
from rules.voidsiege.model.commands import COVERING_FIRE, SNAP_FIRE
from rules.voidsiege.model.geometry import Point, approach, spot
from rules.voidsiege.opponent.ground import Ground
from rules.voidsiege.opponent.outline import Blow, Order, Outline, style_of

_NEAREST_FOES, _MOST_UNITS, _POINTS_AHEAD = 3, 6, 3
"""It looks no further, so that a large army is little slower to command than a small one."""
_YET_TO_SHOOT = 1.3
"""Harm to a unit that has still to shoot also thins that shot."""
_CAN_WAIT = 0.2
"""A score counts only when the turn ends, so there is little hurry while another CP is left."""
_ON_THE_OBJECTIVE = 1.9
_FAINT, _WORTH_A_THOUGHT, _USES = 0.15, 0.15, 3
_GAIN = itemgetter(0)


class Lookahead:
    def __init__(self, battle: Battle) -> None:
        self.start = Outline.of(battle)
        self.field = field = self.start.field
        self.ground = Ground(field)
        self.actors = [sorted(side, key=lambda n: field.units[n].tokens)[:_MOST_UNITS] for side in field.sides]
        self.may_rally = [not barred(battle, seat) for seat in SEATS]
        self._foes: dict[int, list[int]] = {}
        # Both sides lose the same number of far-off CP, so whoever has more in hand still has.
        beyond = max(0, min(battle.points) - _POINTS_AHEAD)
        self.start.points = [min(battle.points[seat] - beyond, 2 * _POINTS_AHEAD) for seat in SEATS]

    def foes(self, unit: int) -> list[int]:
        if unit not in self._foes:
            at, field = self.start.at, self.field
            others = [foe for foe in field.sides[opponent(field.seats[unit])] if not self.start.on_edge(foe)]
            self._foes[unit] = sorted(others, key=lambda foe: math.dist(at[unit], at[foe]))[:_NEAREST_FOES]
        return self._foes[unit]

    def declaration(self, outline: Outline, order: Order) -> Declaration:
        units, to = self.field.units, order.to
        declaration = Declaration(command=order.command.name, unit=units[order.unit].name, charge=order.charge)
        if to and not order.charge:
            declaration = declaration.but(to=spot(to))
        if order.target is None:
            return declaration
        weapon = outline.blow(order.unit, to or outline.at[order.unit], style_of(order), order.target).weapon
        return declaration.but(target=units[order.target].name, weapon=weapon)

    def after(self, before: Outline, original: Order | None, response: Order | None = None) -> Outline:
        """The end of the turn, after an exchange whose original has been paid for."""
        outline = before.copy()
        if original:
            outline.exchange(original, response)
        while any(points > 0 for points in outline.points):
            patience.check()
            seat = opponent(outline.last_spender)
            seat = seat if outline.points[seat] > 0 else opponent(seat)
            outline.pay(seat)
            if orders := self._plainest(outline, seat):
                outline.exchange(orders[0][1], self._defence(outline, orders[0][1]))
        return outline

    def after_a_pass(self, before: Outline, original: Order) -> Iterator[Outline]:
        """The end of the turn for each good use of the activation that a pass keeps."""
        outline, seat = before.copy(), opponent(self.field.seats[original.unit])
        outline.exchange(original)
        outline.pay(seat)
        score = self.ground.score(outline, seat)
        stakes = self.stakes(outline, seat, score)
        for unit in self.actors[seat]:
            if outline.alive[unit] > _FAINT:
                orders = sorted(self._plain_orders(outline, unit, score, stakes), key=_GAIN, reverse=True)
                for order in [order for gain, order in orders[:_USES] if gain > 0]:
                    yield self.after(outline, order, self._defence(outline, order))
        yield self.after(outline, None)

    def _plainest(self, outline: Outline, seat: int) -> list[tuple[float, Order]]:
        """Each unit's best order and its gain, best first."""
        score = self.ground.score(outline, seat)
        stakes, found = self.stakes(outline, seat, score), []
        for unit in self.actors[seat]:
            if outline.alive[unit] > _FAINT:
                best = max(self._plain_orders(outline, unit, score, stakes), key=_GAIN, default=None)
                found += [best] if best and best[0] > 0 else []
        return sorted(found, key=_GAIN, reverse=True)

    def _defence(self, outline: Outline, attack: Order) -> Order | None:
        """Defend, where it saves more than the side's last CP would gain."""
        target, defend = attack.target, self.field.commands["Defend"]
        if target is None or outline.guard[target] or "Defend" in outline.spent[target]:
            return None
        seat = self.field.seats[target]
        if outline.points[seat] <= 0:
            return None
        shot = attack.unit, attack.to or outline.at[attack.unit], style_of(attack), target
        harm = outline.blow(*shot).damage
        outline.guard[target] = self.field.guard(target, outline.at[target], True)
        saved = (harm - outline.blow(*shot).damage) * self.field.worth[target]
        outline.guard[target] = 0
        if saved < _WORTH_A_THOUGHT:
            return None
        last_point = self._plainest(outline, seat)[outline.points[seat] - 1 :]
        return None if last_point and last_point[0][0] >= saved else Order(defend, target)

    def stakes(self, outline: Outline, seat: int, score: float) -> dict[int, float]:
        """How the side's score would change without each unit that stands by an objective."""
        found = {}
        for objective in self.field.battle.objectives:
            for unit, at in enumerate(outline.at):
                if math.dist(at, objective.at) <= 3 and (alive := outline.alive[unit]):
                    outline.alive[unit] = 0
                    found[unit] = (self.ground.score(outline, seat) - score) / alive
                    outline.alive[unit] = alive
        return found

    def best_shot(self, outline: Outline, order: Order, stakes: dict[int, float]) -> tuple[float, int | None]:
        """The gain and the target of a shooting order that has no target yet."""
        start, style = order.to or outline.at[order.unit], style_of(order)
        most, best = 0.0, None
        for foe in self.foes(order.unit):
            gain = self._gain(outline, outline.blow(order.unit, start, style, foe), foe, stakes)
            if gain > most:
                most, best = gain, foe
        return most, best

    def _gain(self, outline: Outline, blow: Blow, target: int, stakes: dict[int, float]) -> float:
        if not blow.damage:
            return 0
        will_shoot = outline.points[self.field.seats[target]] > 0 and "Shoot" not in outline.spent[target]
        harm = blow.damage * self.field.worth[target] * (_YET_TO_SHOOT if will_shoot else 1)
        return harm + blow.kills * abs(stakes.get(target, 0))

    def _plain_orders(
        self, outline: Outline, unit: int, score: float, stakes: dict[int, float]
    ) -> Iterator[tuple[float, Order]]:
        commands, at = self.field.commands, outline.at[unit]
        engaged = outline.engaged(unit, at)
        fresh = not engaged and "Shoot" not in outline.spent[unit]
        if not engaged and not outline.on_edge(unit):
            order = Order(commands["Shoot" if fresh else SNAP_FIRE], unit)
            gain, target = self.best_shot(outline, order, stakes)
            yield gain, Order(order.command, unit, None, target)
            if not outline.spent[unit] and self.may_rally[self.field.seats[unit]]:
                yield outline.rallied(unit) * self.field.worth[unit], Order(commands["Rally"], unit)
        for order in self.charges(outline, unit, engaged):
            yield self._charge(outline, order, stakes) + self._moving(outline, unit, order.to, score), order
        move = self.field.units[unit].profile.move
        for objective, _ in self.ground.goals[self.field.seats[unit]]:
            gap = math.dist(at, objective.at) - _ON_THE_OBJECTIVE
            if not 0.1 < gap <= 2 * move + 1:
                continue
            walks = gap <= move + 0.1
            to = (
                approach(at, objective.at, move, _ON_THE_OBJECTIVE) if walks else self._run(outline, unit, objective.at)
            )
            if to and (gain := self._moving(outline, unit, to, score)) > 0:
                yield gain, Order(commands["Move" if walks else "Run"], unit, to)
                if fresh and not outline.engaged(unit, to):
                    order = Order(commands["Advance" if walks else "Assault"], unit, to)
                    shot, target = self.best_shot(outline, order, stakes)
                    yield gain + shot, order._replace(target=target)

    def _run(self, outline: Outline, unit: int, goal: Point, short: float = _ON_THE_OBJECTIVE) -> Point | None:
        """Where a Run toward the goal ends, unless it is spent, or cover stops it."""
        if "Run" in outline.spent[unit] or outline.engaged(unit, outline.at[unit]):
            return None
        return self.field.run(unit, outline.at[unit], goal, short)

    def charges(self, outline: Outline, unit: int, engaged: list[int]) -> Iterator[Order]:
        if not self.field.blades[unit]:
            return
        commands, at, move = self.field.commands, outline.at[unit], self.field.units[unit].profile.move
        for foe in engaged or self.foes(unit):
            gap = math.dist(at, outline.at[foe]) - CONTACT
            if gap > 2 * move or outline.alive[foe] <= _FAINT:
                continue
            if gap <= move:
                yield Order(commands["Move"], unit, approach(at, outline.at[foe], move, CONTACT), foe, True)
            elif "Shoot" not in outline.spent[unit] and (to := self._run(outline, unit, outline.at[foe], CONTACT)):
                yield Order(commands["Assault"], unit, to, foe, True)

    def _charge(self, outline: Outline, order: Order, stakes: dict[int, float]) -> float:
        unit, foe, at = order.unit, order.target or 0, outline.at[order.unit]
        blow, back = outline.blow(unit, at, "melee", foe), outline.blow(foe, at, "melee", unit)
        survivors = 1 - blow.damage / outline.health[foe]
        loss = back.damage * self.field.worth[unit] + back.kills * abs(stakes.get(unit, 0))
        return self._gain(outline, blow, foe, stakes) - survivors * loss

    def _moving(self, outline: Outline, unit: int, to: Point | None, score: float) -> float:
        """What standing there would add to the side's score."""
        at = outline.at[unit]
        if to is None or to == at:
            return 0
        outline.at[unit] = to
        gain = self.ground.score(outline, self.field.seats[unit]) - score
        outline.at[unit] = at
        return gain * _CAN_WAIT if gain > 0 and outline.points[self.field.seats[unit]] > 0 else gain

    def responses(self, outline: Outline, original: Order) -> Iterator[Order]:
        """The responses that could change something. The rules have yet to confirm them."""
        commands, target, attacker = self.field.commands, original.target, original.unit
        seat = opponent(self.field.seats[attacker])
        if outline.points[seat] <= 0 or original.command.window == "never":
            return
        if target is not None and outline.may(target, commands["Defend"]):
            yield Order(commands["Defend"], target)
        if target is not None and self.may_rally[seat] and not outline.spent[target]:
            yield Order(commands["Rally"], target)
        moved = outline.copy()
        moved.at[attacker] = original.to or outline.at[attacker]
        for unit in self.actors[seat]:
            names = [] if target is None else ["Shoot" if unit == target else COVERING_FIRE]
            names += [SNAP_FIRE] if original.command.draws_snap_fire else []
            at = outline.at[unit]
            if names and not moved.engaged(unit, at) and moved.blow(unit, at, "shoot", attacker).weapon:
                usable = [commands[name] for name in names if name in commands and outline.may(unit, commands[name])]
                yield from (Order(command, unit, None, attacker) for command in usable[:1])
