"""Planning all of a player's remaining placements in private, whoever's turn it is to place."""

from collections.abc import Sequence
from contextlib import suppress

from engine.common.answers import Declaration, Suggestion
from engine.common.refusal import Refusal
from engine.common.stored import Seat
from engine.timing.agenda import Play, Step
from engine.timing.dice import Dice
from rules.voidsiege.declaring.bearings import relative
from rules.voidsiege.declaring.deployment_zones import Zone
from rules.voidsiege.model.battle import Battle
from rules.voidsiege.model.geometry import Point
from rules.voidsiege.model.words import find, tr
from rules.voidsiege.timing.deployment import PLACE, AddObjectives, Deploy, Formation, PlaceObjectives, Placing
from rules.voidsiege.views import prompts

FINISH = "Finish"


class Layout(Placing):
    """Everything that a player has still to place. It is only for planning, and never goes on the agenda."""

    points: dict[str, Point] = {}
    zones: dict[str, Zone] = {}

    def question(self, state: Battle) -> str:
        return tr(prompts.DEPLOY)

    def spots(self, state: Battle) -> dict[str, Point]:
        return self.points

    def zone(self, state: Battle, name: str) -> Zone:
        return self.zones[name]

    def put(self, play: Play[Battle], name: str, at: Point) -> None:
        self.points[name] = at

    def offers(self, state: Battle, seat: Seat, command: str) -> bool:
        return find(command, [PLACE, "Deploy", FINISH]) is not None

    def suggest(self, state: Battle, seat: Seat, draft: Declaration, field: str) -> list[Suggestion]:
        if field == "command":
            return [
                Suggestion(PLACE, tr("plan where one thing goes")),
                Suggestion(FINISH, tr("leave all else in its default place")),
            ]
        return [] if _finishes(draft) else super().suggest(state, seat, draft, field)

    def may_type(self, state: Battle, seat: Seat, draft: Declaration, field: str) -> bool:
        return field == "to" and not _finishes(draft)

    def preview(self, state: Battle, seat: Seat, declaration: Declaration) -> str:
        if _finishes(declaration):
            return "\n".join(prompts.places(self.points))
        return super().preview(state, seat, declaration)

    def has_picture(self, state: Battle, declaration: Declaration) -> bool:
        return not _finishes(declaration) and super().has_picture(state, declaration)

    def pinned(self, state: Battle, declaration: Declaration) -> Declaration:
        """Name the thing to place in full. Finishing names nothing."""
        if _finishes(declaration):
            return Declaration(command=FINISH)
        name, (x, y) = self._plan(state, declaration)
        # A bearing is from where the layout shows it now, which a later plan may change.
        to = f"{x:g},{y:g}" if relative(self.points[name], declaration.to or "") else declaration.to
        return declaration.but(command=PLACE, unit=name, to=to)


def _finishes(declaration: Declaration) -> bool:
    return bool(declaration.command and find(declaration.command, [PLACE, FINISH]) == FINISH)


def to_place(battle: Battle, step: Step[Battle]) -> list[str]:
    """List what this step places, if it can be planned. Scouting costs threat points, so it is always asked."""
    return list(step.spots(battle)) if isinstance(step, Deploy | PlaceObjectives) else []


def rehearse(battle: Battle, agenda: list[Step[Battle]], seat: Seat, planned: Sequence[Declaration]) -> Layout | None:
    """Play the rest of the deployment on these copies, with the seat's plans and without the enemy's units to come."""
    play, layout = Play(battle, agenda, Dice(seed="")), Layout(seat=seat)
    while agenda and isinstance(step := agenda.pop(), AddObjectives | Formation | Deploy | PlaceObjectives):
        if not isinstance(step, AddObjectives) and step.seat != seat:
            continue
        if not isinstance(step, Placing):
            step.run(play)
            continue
        for declaration in planned:
            if declaration.unit in step.spots(battle):
                with suppress(Refusal):
                    step.declare(Play(battle, [], Dice(seed="")), seat, declaration)
        layout.points |= step.spots(battle)
        layout.zones |= {name: step.zone(battle, name) for name in step.spots(battle)}
    return layout if layout.points else None
