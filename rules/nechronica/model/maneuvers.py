"""A maneuver: the usable side of a part or a skill."""

import re
from functools import cached_property, lru_cache
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from engine.common.language import tr
from engine.common.markup import tidy
from engine.common.names import Name
from engine.common.typed_text import COMMAS, normalise
from engine.uploads.user_files import UserTable
from rules.nechronica.model import vocabulary
from rules.nechronica.model.terms import AttackType, Location, Timing, TimingName
from rules.nechronica.model.vocabulary import AnyEffect, Conditional

Moment = Literal[
    "check",
    "damage",
    "payment",
    "gaining-madness",
    "battle-start",
    "round-end",
    "battle-end",
    "broken",  # This part has broken. The object is whoever broke it.
    "moved",
    "reroll",
    "went-mad",
    "hit",  # Her attack has hit the object, and Damage timing is still to come.
    "dealt",  # Her attack has broken a part of the object.
    "damaged",  # The object's attack has broken a part of hers.
    "conversed",  # She has made a conversation check toward the object.
    "partner-targeted",  # An enemy has declared a maneuver at this part's partner, who is in her area.
]
Aim = Literal["nobody", "combatant", "area", "pending", "mover", "roller", "victim"]

CHECK_EFFECTS = (vocabulary.Adjust, vocabulary.Reroll, vocabulary.FixDie, vocabulary.SetResult, vocabulary.VoidHinder)
GUARDS = (vocabulary.Defend, vocabulary.Strip, vocabulary.Protect)
_NEEDS: dict[TimingName, tuple[type, ...]] = {
    "check": CHECK_EFFECTS,
    "damage": (*GUARDS, vocabulary.Widen, vocabulary.Sacrifice, vocabulary.AddExtra),
}
_NEEDS_MOMENT: dict[Moment, type] = {
    "hit": vocabulary.Annihilate,
    "gaining-madness": vocabulary.VoidMadness,
    "partner-targeted": vocabulary.TakeOver,
}


def _range(value: object) -> str:
    words = re.sub(r" ?[~-] ?", "-", normalise(str(value)).casefold())
    if not re.fullmatch(r"self|special|path|[0-4](-[0-4])?", words) or ("-" in words and words[0] > words[-1]):
        raise ValueError(tr('a range is "self", "special", a distance from 0 to 4, or two such as "0-1"'))
    return words


PartName = Annotated[Name, AfterValidator(lambda name: re.sub(f"[{COMMAS}]", "·", name))]
"""Commas separate the parts in a choice."""


class Delay(UserTable):
    """The effects come as the last of these Counts ends, the Count of the declaration being the first."""

    counts: int = Field(ge=1, le=20)
    unless: list[Literal["it-breaks", "any-part-breaks", "gains-madness"]] = []
    """What, happening to its user meanwhile, stops it for good."""


class Maneuver(Conditional):
    name: PartName
    japanese: str = ""
    aliases: list[str] = []
    category: Literal[
        "basic", "treasure", "armament", "mutation", "enhancement", "position", "class", "pawn", "fetter", "home-made"
    ] = "home-made"
    group: str = ""
    """The position or class that teaches a skill."""
    tier: int = Field(0, ge=0, le=3)
    supplement: bool = False
    special: bool = False
    """A class's ★ skill, for a Doll whose main class and subclass are the same."""
    unique: bool = False
    """Only one pawn in a scenario may have it."""
    location: Location | None = None

    timing: Timing = "auto"
    cost: int = Field(0, ge=0, le=20)
    cost_madness: int = Field(0, ge=0, le=4)
    cost_each_fetter: bool = False
    """The madness is paid on every fetter that is not mad."""
    cost_part: Literal["basic", "any", "itself"] | None = None
    cost_threat: bool = False
    """It costs the target's Threat in AP, and nothing changes that."""
    range: Annotated[str, BeforeValidator(_range)] = "self"
    """`special` is the whole field; `path` is the area that its user is leaving or entering."""
    target: Literal[
        "anyone",
        "other",
        "sister",
        "doll",
        "savant",
        "horror",
        "legion",
        "attacker",
        "object",
        "sane-doll",
        "fellow",
        "lesser-horror",
    ] = "anyone"
    """A `sister` is another Doll; a `doll` may be the user. A `fellow` is another Savant or Horror."""
    limit: Literal["round", "battle", "count", "instance", "none"] | None = None
    """`instance` is once for each check or damage. The default is `round` for a Rapid, Check or Damage maneuver."""
    when_annihilated: bool = False
    when_broken_hearted: bool = False
    """A Broken-Hearted Doll may use it, though she cannot pay its madness."""
    delay: Delay | None = None

    on: list[Moment] = []
    """When an Auto fires. With `check` or `damage` it is offered in that window; with `payment` it can pay a cost."""
    optional: bool = False
    effects: list[AnyEffect] = Field([], max_length=6)
    modes: dict[Name, Annotated[list[AnyEffect], Field(max_length=6)]] = Field({}, max_length=4)
    """Alternative effects, picked at declaration."""
    also: "Maneuver | None" = None  # not shown
    """A second effect of the same part: an Auto with a moment of its own."""
    manual: bool = False
    """The Necromancer applies it by hand."""
    text: Annotated[str, Field(max_length=500), AfterValidator(tidy)] = ""

    @model_validator(mode="after")
    def _fits_its_timing(self) -> Self:
        for timing, kinds in _NEEDS.items():
            misplaced = next((effect for effect in self.all_effects if isinstance(effect, kinds)), None)
            if misplaced and self.windows != {timing}:
                raise ValueError(tr("{do} works only in {timing} timing", do=misplaced.do, timing=timing))
        for moment, kind in _NEEDS_MOMENT.items():
            misplaced = next((effect for effect in self.all_effects if isinstance(effect, kind)), None)
            if misplaced and self.on != [moment]:
                raise ValueError(tr('{do} works only with on = ["{moment}"]', do=misplaced.do, moment=moment))
        if self.also and (self.also.also or self.also.windows or self.also.standing or not self.also.on):
            raise ValueError(tr("`also` takes one auto maneuver that says with `on` when it fires"))
        if self.delay and self.timing not in ("action", "rapid"):
            raise ValueError(tr("only an action or a rapid may have a `delay`"))
        if self.has(vocabulary.Boost) and not (self.windows and self.windows <= {"check", "damage"}):
            raise ValueError(tr("boost works only in check or damage timing"))
        if self.has(vocabulary.Cancel, vocabulary.HinderMove, vocabulary.Borrow) and self.timing != "rapid":
            raise ValueError(tr("cancel, hinder-move and borrow work only in rapid timing"))
        if self.timing == "auto" and not self.on and len(self.standing) < len(self.all_effects):
            raise ValueError(tr("give it a timing, or say with `on` when it fires"))
        if self.timing != "auto" and (self.on or self.standing):
            raise ValueError(tr("only an auto maneuver may have `on`, or a standing effect without `lasts`"))
        return self

    @cached_property
    def all_effects(self) -> list[AnyEffect]:
        return [*self.effects, *(effect for mode in self.modes.values() for effect in mode)]

    @cached_property
    def standing(self) -> list[vocabulary.AnyStanding]:
        return [effect for effect in self.effects if isinstance(effect, vocabulary.AnyStanding) and not effect.lasts]

    @cached_property
    def windows(self) -> set[str]:
        """The steps in which it can be declared."""
        if self.category == "treasure":
            return set()
        if self.timing == "auto":
            return {moment for moment in self.on if moment in ("check", "damage")}
        return {"action", "rapid"} if self.timing == "rapid" else {self.timing}

    @cached_property
    def uses(self) -> str:
        if self.limit:
            return self.limit
        return {"action": "none", "auto": "instance"}.get(self.timing, "round")

    @cached_property
    def attack_type(self) -> AttackType | None:
        return next((effect.type for effect in self.all_effects if isinstance(effect, vocabulary.Strike)), None)

    @cached_property
    def aim(self) -> Aim:
        """What its target is."""
        aims: list[tuple[Aim, tuple[type, ...]]] = [
            ("pending", (vocabulary.Cancel,)),
            ("mover", (vocabulary.HinderMove,)),
            ("roller", CHECK_EFFECTS),
            ("victim", (*GUARDS, vocabulary.ExtraAttack) if "damage" in self.windows else GUARDS),
        ]
        for aim, kinds in aims:
            if self.has(*kinds):
                return aim
        for effect in self.all_effects:
            if (isinstance(effect, vocabulary.Strike) and "area" in effect.extras) or (
                isinstance(effect, vocabulary.Reinforce) and not effect.consumes
            ):
                return "area"
        aimed = any(
            isinstance(effect, vocabulary.Modify)
            or bool(getattr(effect, "lasts", None))
            or getattr(effect, "who", "") == "target"
            for effect in self.all_effects
        )
        return "combatant" if aimed or (self.manual and self.range != "special") else "nobody"

    def at(self, moment: Moment) -> "Maneuver | None":  # not shown
        """Whichever of it and its second effect fires at this moment."""
        return next((each for each in (self, self.also) if each and moment in each.on), None)

    def has(self, *kinds: type) -> bool:
        return _any_is(self._kinds, kinds)

    @cached_property
    def _kinds(self) -> tuple[type, ...]:
        return tuple(map(type, self.all_effects))

    def active_effects(self, mode: str | None = None) -> list[AnyEffect]:
        """What happens when it is used."""
        return [effect for effect in [*self.effects, *self.modes.get(mode or "", [])] if effect not in self.standing]


@lru_cache(maxsize=4096)
def _any_is(found: tuple[type, ...], wanted: tuple[type, ...]) -> bool:
    return any(issubclass(kind, wanted) for kind in found)
