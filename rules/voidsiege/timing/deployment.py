"""Putting objectives and units on the table. Each starts in a legal default place, so one tap accepts them all."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Literal

from engine.common import names
from engine.common.answers import ARROWS, Answer, Arrow, Choice, Declaration, Pass, Suggestion
from engine.common.names import unused
from engine.common.picture import Picture
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.timing.agenda import Play, PromptKind, Step
from engine.timing.prompts import DeclareStep
from rules.voidsiege.declaring.bearings import relative
from rules.voidsiege.declaring.deployment_zones import SPACING, Zone
from rules.voidsiege.declaring.destinations import point
from rules.voidsiege.mechanics import battlefield
from rules.voidsiege.model import events
from rules.voidsiege.model.battle import SIDES, Battle, Objective, Unit, opponent
from rules.voidsiege.model.geometry import DEPLOYMENT, SQUARES, Point, from_edge, spot
from rules.voidsiege.model.words import find, match, tr
from rules.voidsiege.views import map_picture, prompts
from rules.voidsiege.views.places import offer

PLACE, HOLD = "Place", "Hold back"  # not shown


class Placing(DeclareStep[Battle]):
    seat: Seat

    @property
    def kind(self) -> PromptKind:
        return "choice"

    @property
    def declining(self) -> str:
        return tr(prompts.KEEP)

    @property
    def offered_order(self) -> str | None:
        return "placements"

    @abstractmethod
    def spots(self, state: Battle) -> dict[str, Point]:
        """What may be placed, and where it will be unless it is moved."""

    @abstractmethod
    def zone(self, state: Battle, name: str) -> Zone: ...

    @abstractmethod
    def put(self, play: Play[Battle], name: str, at: Point) -> None: ...

    def awaited(self, state: Battle) -> list[Seat]:
        return [self.seat] if self.spots(state) else []

    def run(self, play: Play[Battle]) -> None:
        """There is nothing to place."""

    def situation(self, state: Battle) -> list[str]:
        return prompts.places(self.spots(state))

    def silence(self, state: Battle) -> str:
        return tr(prompts.SILENCE_KEEPS)

    def options(self, state: Battle, seat: Seat) -> Iterator[Declaration]:
        return (Declaration(command=PLACE, unit=name, to=f"{x},{y}") for name, (x, y) in self.spots(state).items())

    def suggest(self, state: Battle, seat: Seat, draft: Declaration, field: str) -> list[Suggestion]:
        if field == "command":
            return [Suggestion(PLACE)]
        if field == "unit" and draft.command != HOLD:
            return [Suggestion(name, spot(at)) for name, at in self.spots(state).items()]
        if field == "to" and (name := find(draft.unit or "", self.spots(state))):
            zone = self.zone(state, name)
            return [Suggestion(square, spot(at), at=at) for square in SQUARES if (at := self._in_square(zone, square))]
        return []

    def places(self, state: Battle, seat: Seat, draft: Declaration) -> list[Suggestion]:
        spots = self.spots(state)
        if not state.measured or not (name := find(draft.unit or "", spots)):
            return []
        return [offer(each) for each in self.zone(state, name).places(spots[name], state, name in state.units)]

    def nudges(self, state: Battle, seat: Seat, declaration: Declaration, step: float) -> dict[Arrow, str]:
        if not state.measured or not find(declaration.command, [PLACE, "Deploy"]):
            return {}
        name, at = self._plan(state, declaration)
        zone = self.zone(state, name)
        return {arrow: spot(to) for arrow in ARROWS if (to := zone.nudged(at, arrow, step))}

    def may_type(self, state: Battle, seat: Seat, draft: Declaration, field: str) -> bool:
        return field == "to" and draft.command != HOLD

    def preview(self, state: Battle, seat: Seat, declaration: Declaration) -> str:
        return prompts.placed(state, *self._plan(state, declaration))

    def has_picture(self, state: Battle, declaration: Declaration) -> bool:
        return state.measured and not find(declaration.command, [HOLD])

    def picture(self, state: Battle, seat: Seat, declaration: Declaration) -> Picture | None:
        name, at = self._plan(state, declaration)
        return map_picture.of_placing(state, name, at, self.seat, self.zone(state, name).area())

    def declare(self, play: Play[Battle], seat: Seat, declaration: Declaration) -> None:
        name, at = self._plan(play.state, declaration)
        self.put(play, name, at)
        play.emit(events.Placed(seat=seat, places={name: at}, rule=self.zone(play.state, name).rule))
        play.push(self)

    def decline(self, play: Play[Battle], seat: Seat) -> None:
        spots = self.spots(play.state)
        play.emit(events.Placed(seat=seat, places=spots, rule=self.zone(play.state, next(iter(spots))).rule))
        for name, at in spots.items():
            self.put(play, name, at)

    def answer(self, play: Play[Battle], seat: Seat, answer: Answer) -> None:
        accepts = isinstance(answer, Choice) and self._accepts(answer.option)
        super().answer(play, seat, Pass() if accepts else answer)

    def _accepts(self, typed: str) -> bool:
        """The button's own words are taken in any language."""
        return bool(find(typed, ["default", "done", "yes"]) or names.find(typed, [""], shown=lambda _: self.declining))

    def _plan(self, state: Battle, declaration: Declaration) -> tuple[str, Point]:
        spots = self.spots(state)
        if (
            not find(declaration.command, [PLACE, "Deploy"])
            or declaration.to is None
            or not (declaration.unit or len(spots) == 1)
        ):
            raise Refusal(
                tr("Use the command {place} with a `unit` and `to`, or /pass to keep things as shown.", place=PLACE)
            )
        name = match(declaration.unit or next(iter(spots)), spots, tr("thing to place"))
        zone, square = self.zone(state, name), find(declaration.to, SQUARES)
        at = relative(spots[name], declaration.to)
        at = at or (square and self._in_square(zone, square)) or point(declaration.to)
        zone.check(name, at)
        return name, at

    @staticmethod
    def _in_square(zone: Zone, square: str) -> Point | None:
        """A legal point in a grid square, as near its middle as can be."""
        x, y = SQUARES[square]
        return next((at for dx in (0, 3, -3) for dy in (0, 2.5, -2.5) if zone.allows(at := (x + dx, y + dy))), None)


class AddObjectives(Step[Battle]):
    """The scenario's next objectives, as many as one player places in a row."""

    step: Literal["add-objectives"] = "add-objectives"

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        sites, start = battle.scenario.sites, len(battle.objectives)
        if start == len(sites):
            return
        seat = opponent(battle.first) if sites[start].by == "second" else battle.first
        for site in sites[start:]:
            if site.by != sites[start].by:
                break
            number = len(battle.objectives)
            numbered = f"Objective {number + 1}"  # not shown
            name = f"{SIDES[seat]} {site.owned}" if site.owned else site.name or numbered
            name = unused(name, [each.name for each in battle.objectives])
            at = _site_zone(battle, seat, number).nearest(from_edge(seat, *site.at))
            battle.objectives.append(Objective(name=name, at=at, owner=seat if site.owned else None))
        placed = list(range(start, len(battle.objectives)))
        play.push(self)
        if sites[start].by != "table":
            play.push(PlaceObjectives(seat=seat, numbers=placed))


def _site_zone(battle: Battle, seat: Seat, number: int) -> Zone:
    site = battle.scenario.sites[number]
    others = {each.name: each.at for n, each in enumerate(battle.objectives) if n != number}
    return Zone(seat, site.depth, others, site.apart, battle.scenario.rule, site.margin)


class PlaceObjectives(Placing):
    step: Literal["place-objectives"] = "place-objectives"
    numbers: list[int]

    def question(self, state: Battle) -> str:
        return tr(prompts.PLACE_OBJECTIVES)

    def spots(self, state: Battle) -> dict[str, Point]:
        return {state.objectives[number].name: state.objectives[number].at for number in self.numbers}

    def zone(self, state: Battle, name: str) -> Zone:
        return _site_zone(state, self.seat, [each.name for each in state.objectives].index(name))

    def put(self, play: Play[Battle], name: str, at: Point) -> None:
        next(each for each in play.state.objectives if each.name == name).at = at


def _unit_zone(battle: Battle, unit: Unit, depth: float, rule: str, more: dict[str, Point]) -> Zone:
    others = {each.name: each.at for each in battle.units.values() if each.present} | more
    others.pop(unit.name, None)
    return Zone(unit.seat, (0, depth), others, SPACING + 0.01, rule)


def _in_line(battle: Battle, units: list[Unit], depth: float, rule: str) -> dict[str, Point]:
    """From the middle of the line outward."""
    spots: dict[str, Point] = {}
    for number, unit in enumerate(units):
        across = 24 + (number % 9 + 1) // 2 * (5 if number % 2 else -5)
        spots[unit.name] = _unit_zone(battle, unit, depth, rule, spots).nearest(from_edge(unit.seat, depth, across))
    return spots


class Formation(Step[Battle]):
    """These units go into their deployment zone, and their player may then rearrange them."""

    step: Literal["formation"] = "formation"
    seat: Seat
    units: list[str]

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        units = [battle.units[name] for name in self.units if name in battle.units and battle.units[name].models]
        for name, at in _in_line(battle, units, DEPLOYMENT, "vs.scen.formations").items():
            battle.relocate(battle.units[name], at)
            battle.units[name].place = "table"
            battle.deployed[self.seat] = True
        play.push(Deploy(seat=self.seat, units=[unit.name for unit in units]))


class Deploy(Placing):
    step: Literal["deploy"] = "deploy"
    units: list[str]

    def question(self, state: Battle) -> str:
        return tr(prompts.DEPLOY)

    def spots(self, state: Battle) -> dict[str, Point]:
        return {name: state.units[name].at for name in self.units}

    def zone(self, state: Battle, name: str) -> Zone:
        return _unit_zone(state, state.units[name], DEPLOYMENT, "vs.scen.formations", {})

    def put(self, play: Play[Battle], name: str, at: Point) -> None:
        play.state.units[name].at = at


class Scout(Placing):
    """Threat points bring units from the reserve, or back from destruction, onto their side's edge."""

    step: Literal["scout"] = "scout"

    @property
    def declining(self) -> str:
        return tr(prompts.BRING_IN)

    @property
    def offered_order(self) -> str | None:
        return None

    def question(self, state: Battle) -> str:
        return prompts.scout(state, self.seat)

    def situation(self, state: Battle) -> list[str]:
        return prompts.reserves([state.units[name] for name in self.spots(state)])

    def silence(self, state: Battle) -> str:
        return prompts.silence_brings_in(list(self._first_that_fit(state)))

    def spots(self, state: Battle) -> dict[str, Point]:
        # A destroyed unit that costs nothing could come back for ever.
        off = (
            u for u in state.units.values() if u.seat == self.seat and not u.present and (u.models or u.profile.cost)
        )
        affordable = [unit for unit in off if unit.profile.cost <= state.threat[self.seat]]
        return {} if battlefield.barred(state, self.seat) else _in_line(state, affordable, 0, "vs.scen.scout")

    def zone(self, state: Battle, name: str) -> Zone:
        return _unit_zone(state, state.units[name], 0, "vs.scen.scout", {})

    def put(self, play: Play[Battle], name: str, at: Point) -> None:
        battle, old = play.state, play.state.units[name]
        fresh = Unit(seat=old.seat, profile=old.profile, at=at, models=old.profile.models, shield=old.profile.shield)
        battle.units[name] = (old if old.models else fresh).but(at=at, place="edge")
        battle.threat[self.seat] -= old.profile.cost
        battle.deployed[self.seat] = True

    def suggest(self, state: Battle, seat: Seat, draft: Declaration, field: str) -> list[Suggestion]:
        offered = super().suggest(state, seat, draft, field)
        return [*offered, Suggestion(HOLD)] if field == "command" else offered

    def preview(self, state: Battle, seat: Seat, declaration: Declaration) -> str:
        holding = find(declaration.command, [HOLD])
        return tr(prompts.HOLD_BACK) if holding else super().preview(state, seat, declaration)

    def declare(self, play: Play[Battle], seat: Seat, declaration: Declaration) -> None:
        if find(declaration.command, [HOLD]):
            play.emit(events.Placed(seat=seat, places={}, rule="vs.scen.scout"))
        else:
            super().declare(play, seat, declaration)

    def decline(self, play: Play[Battle], seat: Seat) -> None:
        spots = self._first_that_fit(play.state)
        play.emit(events.Placed(seat=seat, places=spots, rule="vs.scen.scout"))
        for name, at in spots.items():
            self.put(play, name, at)

    def _first_that_fit(self, state: Battle) -> dict[str, Point]:
        left, found = state.threat[self.seat], {}
        for name, at in self.spots(state).items():
            if (cost := state.units[name].profile.cost) <= left:
                left -= cost
                found[name] = at
        return found
