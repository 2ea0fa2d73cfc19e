"""A battle of two Dolls and one pawn in Limbo, in which a question is played out."""

from collections.abc import Callable, Sequence
from typing import Any

from engine.common.actions import Correct, Propose
from engine.common.answers import Choice, Declaration
from engine.common.refusal import Refusal
from engine.explain.sandbox import SandboxGame
from engine.game.ruleset import AnyRuleset
from engine.timing.events import Event
from engine.timing.prompts import ChoiceStep
from rules.nechronica.declaring import options
from rules.nechronica.declaring.legality import Declaring
from rules.nechronica.mechanics import modifiers
from rules.nechronica.model import catalogue, events
from rules.nechronica.model.battle import Battle
from rules.nechronica.model.terms import NECROMANCER, REROLL
from rules.nechronica.model.words import tr
from rules.nechronica.timing.declare import Maneuvering

DOLL, SISTER, PAWN = "Doll", "Sister", "Pawn"
COUNT = 9
_ALWAYS = ("Axe", "Concentration", "Metal Case")  # not shown
"""An attack, and something to declare in Rapid and Damage timing, since a window that nobody can use is skipped."""

BODY = ["Brain", "Eyeballs", "Jaw", "Fist", "Forearm", "Shoulder", "Spine", "Foot", *["Entrails", "Bone"] * 2]
ONE_ARM = {"broken": ["Forearm", "Shoulder"]}
"""One more point of damage to the Arms breaks the Fist."""

Settings = tuple[tuple[str, str], ...]
Staging = Callable[..., "Stage"]
"""`Stage`, with its ruleset and settings given."""


def having(*skills: str) -> dict[str, Any]:
    """The change that gives these skills to one unit alone."""
    return {"skills": [*_ALWAYS, *skills]}


def padded(*locations: str) -> dict[str, Any]:
    """The change that lets these locations outlast a heavy hit."""
    return {"parts": [{"name": "Entrails", "location": location} for location in locations * 4]}


def fetters(sister: int, treasure: int) -> dict[str, Any]:
    """The change that gives the Doll two fetters, with this much madness on each."""
    held = ((SISTER, "Friendly", sister), ("Treasure", "Dependent", treasure))
    return {"fetters": [{"toward": toward, "type": kind, "madness": madness} for toward, kind, madness in held]}


class Stage(SandboxGame):
    """All have the `skills`, and only the `due` are on the Count. A unit's name, as a keyword, changes its profile."""

    def __init__(
        self,
        ruleset: AnyRuleset,
        settings: Settings,
        due: Sequence[str],
        skills: Sequence[str] = (),
        face: int = 9,
        **changes: dict[str, Any],
    ) -> None:
        def profile(name: str, **more: Any) -> dict[str, Any]:
            body = {"name": name, "area": "Limbo", "ap": COUNT if name in due else COUNT - 3}
            return body | {"skills": list(dict.fromkeys([*_ALWAYS, *skills]))} | more | changes.get(name, {})

        pairs = ((DOLL, SISTER), (SISTER, DOLL))
        dolls = [profile(a, fetters=[{"toward": b, "type": "Friendly", "madness": 1}]) for a, b in pairs]
        super().__init__(ruleset, [[profile(PAWN, kind="savant")], dolls], face, dict(settings))
        while self.prompt != "action" and self.lapse():
            pass
        self.events.clear()
        self._opening = self.battle.round, self.battle.count

    @property
    def battle(self) -> Battle:
        battle: Battle = self.game.state
        return battle

    def use(self, unit: str, command: str, target: str | None = None, **more: Any) -> "Stage":
        """Declare it in the open prompt, or raise the rule's refusal. What is left out is filled in."""
        step, seat = self.game.asking, self.battle.units[unit].seat
        if not isinstance(step, Maneuvering):
            raise Refusal(tr("Nothing can be declared now."))
        declaring = Declaring(self.battle, seat, step.timing)
        wish = Declaration(command=command, unit=unit, target=target, **more)
        if not declaring.allows(wish):
            wish = next((offer for offer, _ in options.worth_asking(declaring, wish)), wish)
            declaring.plan(wish)
        self.answer(seat, wish)
        return self

    def refusal(self, unit: str, command: str, target: str | None = None, **more: Any) -> Refusal | None:
        try:
            self.use(unit, command, target, **more)
        except Refusal as refusal:
            return refusal
        return None

    def then(self, unit: str, command: str, target: str | None = None, **more: Any) -> "Stage":
        """Go on to its timing, and declare it there."""
        windows = {"check"} if command == REROLL else catalogue.maneuvers()[command].windows
        while self.same_count and self.prompt not in windows:
            self.advance()
        return self.use(unit, command, target, **more)

    def allows(self, unit: str, command: str, target: str | None = None, **more: Any) -> bool:
        try:
            self.then(unit, command, target, **more)
        except Refusal:
            return False
        return True

    def correct(self, what: str, unit: str, value: str | None = None) -> "Stage":
        self.play(Propose(seat=NECROMANCER, wish=Correct(what=what, unit=unit, value=value)))
        return self

    def advance(self) -> None:
        if not self.lapse():
            self.answer(NECROMANCER, Choice(option="done"))

    @property
    def same_count(self) -> bool:
        return self.prompt is not None and (self.battle.round, self.battle.count) == self._opening

    def until(self, prompt: str | None = None) -> "Stage":
        """Let prompts go by until one of this kind is open, or the Count is over."""
        while self.same_count and self.prompt != prompt:
            self.advance()
        return self

    def until_due(self, unit: str) -> "Stage":
        while self.prompt and not (
            self.prompt == "action"
            and self.battle.units[unit].seat in self.game.waiting
            and self.battle.units[unit].ap >= self.battle.count
        ):
            self.advance()
        self._opening = self.battle.round, self.battle.count
        return self

    def told(self, kind: type[Event]) -> list[Any]:
        return [event for event in self.events if isinstance(event, kind)]

    def offers(self, value: str) -> bool:
        """Whether the open prompt is a choice that includes this."""
        step = self.game.asking
        if not isinstance(step, ChoiceStep):
            return False
        return any(choice.value == value for choice in step.choices(self.battle))

    def paid(self, unit: str) -> int:
        return COUNT - self.battle.units[unit].ap

    def max_ap(self, unit: str) -> int:
        return modifiers.max_ap(self.battle, self.battle.units[unit])

    def hurt(self, unit: str) -> bool:
        return any(event.unit == unit for event in self.told(events.Broke))

    def rolls(self, kind: str) -> int:
        return sum(event.first and event.kind == kind for event in self.told(events.Rolled))

    def order(self) -> list[tuple[str, str]]:
        """Who did what, in the order of taking effect."""
        return [
            (event.unit, event.name)
            for event in self.events
            if isinstance(event, events.Resolving)
            or (isinstance(event, events.Declared) and event.timing in ("check", "damage"))
        ]
