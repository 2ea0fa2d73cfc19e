"""The state of a battle."""

from engine.stored import Seat, Stored
from rules.voidsiege import commands
from rules.voidsiege.commands import Command
from rules.voidsiege.geometry import Point
from rules.voidsiege.profiles import Profile, Weapon
from rules.voidsiege.settings import VoidSiegeSettings

SIDES = ("Red", "Blue")


class Unit(Stored):
    seat: Seat
    profile: Profile
    at: Point
    models: int
    damage: int = 0
    cover: int = 0
    """The bonus that its player stated for the place where it stands."""
    tokens: int = 0
    restrictions: list[str] = []
    guarded: bool = False
    """Defend or Ditch is waiting for the next attack."""
    dug_in: bool = False
    """It Defended and has not moved since, so cover counts."""

    @property
    def name(self) -> str:
        return self.profile.name

    def weapon(self, name: str) -> Weapon:
        return next(weapon for weapon in self.profile.weapons if weapon.name == name)


class Attack(Stored):
    """An attack between its Target Lock and its damage application."""

    attacker: str
    target: str
    weapon: str
    locks: int = 0
    damage: int = 0


class Declared(Stored):
    """A command that has been paid for, and how far it has got."""

    seat: Seat
    command: str
    unit: str | None = None
    target: str | None = None
    to: Point | None = None
    charge: bool = False
    weapon: str | None = None
    say: str | None = None

    halted: bool = False
    """Nothing more of it can happen."""
    attack_failed: bool = False
    attack: Attack | None = None
    earned: list[str] = []
    """Restrictions from the parts that happened. They are applied only when the command is over."""

    @property
    def title(self) -> str:
        return f"Charge ({self.command})" if self.charge else self.command


class Exchange(Stored):
    number: int = 0
    declared: list[Declared] = []
    """The original, then its response."""
    told: list[int] = []
    """Which of them each numbered line of the trace was about."""


class Battle(Stored):
    settings: VoidSiegeSettings = VoidSiegeSettings()
    units: dict[str, Unit] = {}
    turn: int = 0
    points: list[int] = [0, 0]
    last_spender: Seat = 1
    exchange: Exchange = Exchange()

    @property
    def commands(self) -> dict[str, Command]:
        return commands.standard()

    @property
    def restrictions(self) -> list[str]:
        return sorted({name for command in self.commands.values() for name in command.restrictions.all})

    def standing(self, seat: Seat) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.seat == seat and unit.models]

    def actor(self, declared: Declared) -> Unit:
        return self.units[declared.unit or ""]

    def target(self, declared: Declared) -> Unit:
        return self.units[declared.target or ""]


def opponent(seat: Seat) -> Seat:
    return 1 - seat
