"""The state of a battle."""

from dataclasses import field
from functools import lru_cache
from typing import Literal

from engine.common.language import keywords
from engine.common.stored import InPlay, Seat, Stored
from rules.voidsiege.model import commands
from rules.voidsiege.model.commands import Command
from rules.voidsiege.model.geometry import Limit, Point
from rules.voidsiege.model.profiles import Profile, Weapon
from rules.voidsiege.model.scenarios import OPEN_BATTLE, Scenario, scenarios
from rules.voidsiege.model.settings import VoidSiegeSettings
from rules.voidsiege.model.terrain import Piece

SIDES, SEATS = ("Red", "Blue"), (0, 1)


class Unit(InPlay):
    seat: Seat
    profile: Profile
    at: Point
    models: int
    damage: int = 0
    cover: int = 0
    """The bonus that its player stated for the place where it stands."""
    tokens: int = 0
    restrictions: list[str] = field(default_factory=list)
    guarded: bool = False
    """Defend or Ditch is waiting for the next attack."""
    dug_in: bool = False
    """It Defended and has not moved since, so cover counts."""
    place: Literal["table", "edge", "reserve"] = "table"
    host: int = 0
    marked: int = 0
    shield: int | None = None
    system_damage: int = 0
    refunded: bool = False
    mentioned: list[str] = field(default_factory=list)
    """The tags that its player has been reminded of this turn."""
    sketch: bool = False
    """It was only named, in table mode, so its profile means nothing."""

    @property
    def present(self) -> bool:
        return self.models > 0 and self.place != "reserve"

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def health(self) -> int:
        """Hit points left, in all its models."""
        return self.models * self.profile.hp - self.damage

    def weapon(self, name: str) -> Weapon:
        return next(weapon for weapon in self.profile.weapons if weapon.name == name)

    def guard(self, digs_in: bool) -> None:
        self.guarded = True
        self.dug_in |= digs_in


BoostStat = Literal["dice", "force", "range"]
keywords("dice", "force", "range")


class Boost(InPlay):
    """One Schism token, spent on one model's weapon."""

    stat: BoostStat
    roll: int = 0
    """The D3, which is rolled once the command is declared."""

    @property
    def gain(self) -> int:
        return 2 * self.roll if self.stat == "range" else self.roll


class Volley(InPlay):
    """Those of an attack's dice that strike with the same Force."""

    dice: int
    extra_force: int = 0
    locks: int = 0


class Attack(InPlay):
    """An attack between its Target Lock and its damage application."""

    attacker: str
    target: str
    weapon: str
    volleys: list[Volley] = field(default_factory=list)
    by_mark: bool = False
    """It reaches only thanks to Marked tokens."""
    damage: int = 0
    dealt: int = 0


class Objective(InPlay):
    name: str
    at: Point
    owner: Seat | None = None
    value: int | None = None


class Declared(InPlay):
    """A command that has been paid for, and how far it has got."""

    seat: Seat
    command: str
    unit: str | None = None
    target: str | None = None
    to: Point | None = None
    charge: bool = False
    weapon: str | None = None
    say: str | None = None
    objective: str | None = None
    stopped_by: str | None = None
    """The cover at whose edge its move ends."""
    limit: Limit | None = None
    """What else ends its move short of where it was sent."""
    remark: str | None = None
    """In table mode, where its player says that it goes."""
    named_weapon: str | None = None
    """In table mode, the weapon as its player named it."""
    dropped: str | None = None
    """The restriction given up by Will of the Masters."""
    boosts: list[Boost] = field(default_factory=list)
    waived: list[str] = field(default_factory=list)
    """House rulings that its player overrode."""
    raided: bool = False

    fought: bool = False
    halted: bool = False
    """Nothing more of it can happen."""
    attack_failed: bool = False
    attack: Attack | None = None
    earned: list[str] = field(default_factory=list)
    """Restrictions from the parts that happened. They are applied only when the command is over."""

    @property
    def title(self) -> str:
        return f"Charge ({self.command})" if self.charge else self.command  # not shown


class Exchange(InPlay):
    number: int = 0
    declared: list[Declared] = field(default_factory=list)
    """The original, then its response."""
    told: list[int] = field(default_factory=list)
    """Which of them each numbered line of the trace was about."""
    changed: bool = False
    """In table mode: something has moved or been attacked since the declarations."""
    assumed: bool = False
    """In table mode: an outcome was taken for granted."""
    over: bool = False


class Battle(Stored):
    settings: VoidSiegeSettings = VoidSiegeSettings()
    units: dict[str, Unit] = {}
    turn: int = 0
    points: list[int] = [0, 0]
    last_spender: Seat = 1
    exchange: Exchange = Exchange(over=True)
    house_commands: dict[str, Command] = {}

    first: Seat = 0
    deployed: list[bool] = [False, False]
    vp: list[int] = [0, 0]
    threat: list[int] = [0, 0]
    objectives: list[Objective] = []
    terrain: list[Piece] = []
    sight: list[tuple[str, str, bool]] = []
    """Lines of sight that the players have ruled on, until either unit moves."""

    @property
    def measured(self) -> bool:
        """Whether Referee has a map. In table mode the players have it."""
        return self.settings.mode == "full"

    @property
    def shows_odds(self) -> bool:
        return self.measured and self.settings.odds

    @property
    def next_to_begin(self) -> Seat:
        """Who has the next turn's first activation, once this turn's points are spent."""
        return self.last_spender if self.settings.last_goes_first else self.first

    @property
    def scenario(self) -> Scenario:
        return scenarios().get(self.settings.scenario, OPEN_BATTLE)

    @property
    def commands(self) -> dict[str, Command]:
        settings = self.settings
        usual = _commands(settings.edition, settings.scenario, settings.overrun, settings.snap_fire_restricts)
        return usual | self.house_commands if self.house_commands else usual

    def relocate(self, unit: Unit, to: Point) -> None:
        if to != unit.at:
            unit.at, unit.cover, unit.dug_in, unit.place = to, 0, False, "table"
            self.sight = [line for line in self.sight if unit.name not in line]

    @property
    def restrictions(self) -> list[str]:
        return sorted({name for command in self.commands.values() for name in command.restrictions.all})

    def standing(self, seat: Seat) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.seat == seat and unit.present]

    def actor(self, declared: Declared) -> Unit:
        return self.units[declared.unit or ""]

    def target(self, declared: Declared) -> Unit:
        return self.units[declared.target or ""]


@lru_cache(maxsize=64)
def _commands(edition: str, scenario: str, overrun: float, snap_fire_restricts: bool) -> dict[str, Command]:
    mining = "lode" in scenarios().get(scenario, OPEN_BATTLE).scoring
    return commands.in_play(edition == "rulebook", mining, overrun, snap_fire_restricts)


def opponent(seat: Seat) -> Seat:
    return 1 - seat
