"""The state of a battle."""

from dataclasses import field
from functools import cached_property
from typing import Literal

from engine.common.stored import InPlay, Seat, Stored
from rules.nechronica.model import catalogue
from rules.nechronica.model.campaign import Campaign
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.settings import NechronicaSettings
from rules.nechronica.model.terms import (
    LOCATIONS,
    MAD,
    AnyExtra,
    AreaName,
    CheckKind,
    Extra,
    KindName,
    LocationName,
    TimingName,
)
from rules.nechronica.model.vocabulary import AnyEffect, AnyStanding, Move, Strike, subject


class Part(InPlay):
    """A part, or a skill, which cannot break."""

    name: str
    like: str | Maneuver | None = None
    """The catalogue entry if it has another name, or a home-made maneuver."""
    location: LocationName | None = None
    skill: bool = False
    broken: bool = False
    lingers: Literal["count", "round"] | None = None
    """Though broken, it is usable until this ends."""
    spent: bool = False
    partner: str | None = None
    """The rider or master that it named when the battle began."""

    @property
    def maneuver(self) -> Maneuver:
        like = self.like or self.name
        return catalogue.maneuvers()[like] if isinstance(like, str) else like


class Fetter(InPlay):
    toward: str
    type: str
    madness: int
    binding: bool = False
    """Its penalty has begun. That waits until the Action in which it went mad is over."""

    @property
    def mad(self) -> bool:
        return self.binding and self.madness >= MAD


class Combatant(InPlay):
    name: str
    seat: Seat
    kind: KindName
    area: AreaName
    template: str | None = None
    status: Literal["field", "reserve", "escaped", "gone"] = "field"
    ap: int = 0
    fresh: bool = True
    """Its AP is set to the maximum when the battle begins."""
    base_ap: int = 6
    threat: int = 0
    parts: list[Part] = field(default_factory=list)
    members: int = 0
    hidden: bool = False

    fetters: list[Fetter] = field(default_factory=list)
    memories: int = 2
    recovered: int = 0
    broken_hearted: bool = False
    newcomer: bool = False
    favor: int = 0
    classes: list[str] = field(default_factory=list)
    """Her position, main class and subclass, if her sheet gives them."""

    boons: dict[str, list[AnyStanding]] = field(default_factory=dict)
    """Lasting effects, by the maneuver that gave them."""
    true_types: dict[str, str] = field(default_factory=dict)
    """For each fetter whose type a pawn has changed, the type that it goes back to after the battle."""
    later_form: bool = False
    """It came in through Second Form, so only half its Threat counts."""
    discount: int = 0
    spine: int = 0
    spine_count: int = 0
    """The Count on which the Spine discount can be used."""
    barred_from_escape: bool = False
    lingers: bool = False
    """An Action of this Count destroyed it, so its own Actions still resolve."""

    @property
    def doll(self) -> bool:
        return self.kind == "doll"

    @property
    def has_locations(self) -> bool:
        return self.kind in ("doll", "savant")

    @property
    def strength(self) -> int:
        """Unbroken parts, or a Legion's members."""
        return self.members if self.kind == "legion" else len(self.intact())

    @property
    def made_of(self) -> Literal["part", "member"]:
        return "member" if self.kind == "legion" else "part"

    @property
    def standing(self) -> bool:
        if self.status != "field":
            return False
        if self.kind == "legion":
            return self.members > 0
        for part in self.parts:  # noqa: SIM110 - this is asked so often that a generator's cost shows
            if not (part.skill or part.broken):
                return True
        return False

    def intact(self, location: LocationName | None = None) -> list[Part]:
        return [p for p in self.parts if not (p.skill or p.broken) and location in (None, p.location)]

    def locations(self) -> list[LocationName]:
        """Those with an unbroken part."""
        return [location for location in LOCATIONS if self.intact(location)]

    @cached_property
    def passives(self) -> dict[str, list[tuple[Part, AnyStanding]]]:
        """Its parts' standing effects, by stat or trait. Parts break, but only `refit` changes the list."""
        found: dict[str, list[tuple[Part, AnyStanding]]] = {}
        for part in self.parts:
            for effect in part.maneuver.standing:
                found.setdefault(subject(effect), []).append((part, effect))
        return found

    @cached_property
    def auras(self) -> dict[str, list[tuple[Part, AnyStanding]]]:
        """Those of its `passives` that can reach somebody else."""
        found = {stat: [each for each in effects if each[1].whose != "own"] for stat, effects in self.passives.items()}
        return {stat: effects for stat, effects in found.items() if effects}

    @cached_property
    def places(self) -> dict[str, list[int]]:
        """Where in `parts` each name is."""
        found: dict[str, list[int]] = {}
        for index, part in enumerate(self.parts):
            found.setdefault(part.name, []).append(index)
        return found

    @cached_property
    def means_to_pay(self) -> list[tuple[int, Part]]:
        """The parts, such as Impulse, that can pay for a maneuver, with their places."""
        return [(index, part) for index, part in enumerate(self.parts) if "payment" in part.maneuver.on]

    def refit(self, parts: list[Part]) -> None:
        """Change its list of parts, and forget what was worked out from the old one."""
        self.parts = parts
        for cached in vars(self).keys() - self.__dataclass_fields__.keys():
            del vars(self)[cached]

    def opposes(self, other: "Combatant") -> bool:
        return self.doll != other.doll

    def fetter(self, toward: str | None) -> Fetter | None:
        return next((fetter for fetter in self.fetters if fetter.toward == toward), None)


class Use(InPlay):
    """A maneuver that has been declared or has fired."""

    id: int = 0
    unit: str
    name: str
    part: int | None = None
    """Its place among the unit's parts. A fetter's penalty has none."""
    timing: TimingName
    effects: list[AnyEffect] = field(default_factory=list)
    target: str | None = None
    area: AreaName | None = None
    """The area aimed at, or the one that a placement or a move is bound for."""
    steps: int = 0
    """Areas to move; positive is toward Tartarus."""
    escapes: bool = False
    option: str | None = None
    answers: int | None = None
    """The pending maneuver that this cancels or hinders."""
    through: int | None = None
    """The pending maneuver that lets this be used as a Rapid."""
    hindered: int = 0
    cancelled: bool = False
    path: list[AreaName] = field(default_factory=list)
    """The areas left and entered by the move that set it off."""
    due: int | None = None
    """The Count at whose end a delayed maneuver goes off."""

    @property
    def pushes(self) -> bool:
        """It is an attack that may move its victim, which makes it a Move for Follow and Hinder Move."""
        return any(isinstance(effect, Strike) and "push" in effect.extras for effect in self.effects)

    @property
    def moves(self) -> bool:
        return self.pushes or any(isinstance(effect, Move) for effect in self.effects)


class Adjustment(InPlay):
    source: str
    by: int
    hinder: bool = False
    ruled: bool = False
    """The Necromancer made it, so it has no source."""


class Check(InPlay):
    kind: CheckKind
    unit: str
    target: str | None = None
    """Whom it is aimed at, or who caused it."""
    dice: list[int] = field(default_factory=list)
    adjustments: list[Adjustment] = field(default_factory=list)
    rerolls: int = 0
    reroll_fetter: str | None = None
    fixed: bool = False
    set_to: tuple[str, int] | None = None
    """The maneuver that has decided the result, and that result."""
    staked: list[int] = field(default_factory=list)
    location: LocationName | None = None
    """The location at stake in a dismemberment check."""
    used: list[tuple[str, int]] = field(default_factory=list)
    """The unit and part of each maneuver used on it."""
    depth: int = 0
    """How many attacks were under way when it was rolled."""
    escape: Use | None = None
    """The Move that an escape check stands in for."""
    paid: list[int] = field(default_factory=list)
    """The places of the parts that its roller broke to pay for maneuvers on it."""


class Hit(InPlay):
    victim: str
    result: int = 0
    location: LocationName | None = None
    picker: Literal["victim", "attacker"] | None = None
    """Who has yet to pick the location."""
    defended: int = 0
    removed: list[AnyExtra] = field(default_factory=list)
    ignored: list[Extra] = field(default_factory=list)
    """What this victim is immune to. Unlike what is removed, it would still reach a protector."""
    held_by: list[str] = field(default_factory=list)
    """Earlier holders of this damage, to whom it cannot be passed back."""
    spread: bool = False
    """She gave up the guard of the location hit, so as to spread the damage."""
    adjusted: int = 0
    """Changes that are not Defend, such as the Necromancer's."""


class Attack(InPlay):
    use: Use
    strike: Strike
    target: str | None
    chain: int = 0
    """Follow-ups still allowed."""
    extras: list[Extra] = field(default_factory=list)
    boost: int = 0
    hits: list[Hit] = field(default_factory=list)
    applied: bool = False
    used: list[tuple[str, int]] = field(default_factory=list)


class Battle(Stored):
    settings: NechronicaSettings = NechronicaSettings()
    units: dict[str, Combatant] = {}
    campaign: Campaign = Campaign()
    victory: str = ""
    """The condition that the Necromancer announced, if it is not to destroy every pawn."""
    round: int = 0
    count: int = 0
    exchange: int = 0
    """Counts in which something was declared, numbered through the battle."""
    declared: int = 0
    last_active_round: int = 0
    ending: bool = False
    delayed: list[Use] = []
    """Maneuvers that will go off on a later Count of this Round."""

    # This Count. The lists are oldest first, and the last check or attack is the one in hand.
    actions: list[Use] = []
    rapids: list[Use] = []
    held: list[Use] = []
    """Check or Damage maneuvers that Anticipate may yet cancel."""
    attacked: list[tuple[str, str]] = []
    repeats: list[tuple[str, int | None]] = []
    """The unit and part of each free Action and each Auto, so that none can go on for ever."""
    checks: list[Check] = []
    attacks: list[Attack] = []

    @property
    def under_way(self) -> bool:
        """False between battles, when checks are rolled but there is no Round."""
        return self.round > 0

    @property
    def pending(self) -> list[Use]:
        return [*self.actions, *self.rapids, *self.held]

    def find(self, use_id: int | None) -> Use | None:
        return next((use for use in self.pending if use.id == use_id), None)

    def standing(self, area: AreaName | None = None) -> list[Combatant]:
        return [unit for unit in self.units.values() if area in (None, unit.area) and unit.standing]

    def dolls(self) -> list[Combatant]:
        """The sisters on the field, Annihilated or not."""
        return [unit for unit in self.units.values() if unit.doll and unit.status == "field"]
