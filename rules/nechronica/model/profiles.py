"""A combatant as its player wrote it down."""

from typing import Annotated, Any, cast, get_args

from pydantic import BeforeValidator, ConfigDict, Field

from engine.common.names import Name, match
from engine.uploads.user_files import UserTable
from rules.nechronica.model.maneuvers import Maneuver, PartName
from rules.nechronica.model.terms import MAD, Area, Kind, KindName, term

MAX_UNITS, MAX_PARTS, MAX_MEMBERS, MAX_FETTERS = 40, 80, 500, 12
MAX_MEMORIES = 50
BASE_AP, LEGION_AP = 6, 8
LEGION_SIZE = 5
"""The members that a Legion's listed Threat buys."""


class PartEntry(Maneuver):
    """A part or skill on a roster: a catalogue entry by name, a renamed one, or a home-made maneuver."""

    like: Name | None = None
    """The catalogue entry that this is, under another name."""
    broken: bool = False
    spent: bool = False


class FetterEntry(UserTable):
    toward: Annotated[Name, BeforeValidator(lambda value: term(value) if isinstance(value, str) else value)]
    type: Name
    madness: int = Field(3, ge=0, le=MAD)


def _by_name(entry: Any) -> Any:
    return {"name": entry} if isinstance(entry, str) else entry


PartEntries = Annotated[list[Annotated[PartEntry, BeforeValidator(_by_name)]], Field(max_length=MAX_PARTS)]


class Profile(UserTable):
    model_config = ConfigDict(serialize_by_alias=True)

    name: Name
    kind: Kind | None = None
    """Left out, it is the template's; or else a Doll for a player and a Savant for the Necromancer."""
    template: Name | None = Field(None, alias="from")
    """A sample enemy to start from."""
    like: Name | None = None
    """The sample enemy that it counts as, when its parts are listed in full."""
    area: Area | None = None
    basic: bool = True
    """Whether a Doll or Savant with no template is given the 12 basic parts, besides those listed."""
    parts: PartEntries = []
    skills: PartEntries = []
    members: int | None = Field(None, ge=1, le=MAX_MEMBERS)
    base_ap: int | None = Field(None, ge=1, le=30)
    threat: int | None = Field(None, ge=0, le=1000)
    fetters: list[FetterEntry] = Field([], max_length=MAX_FETTERS)
    memories: int = Field(2, ge=0, le=MAX_MEMORIES)
    favor: int = Field(0, ge=0, le=9999)
    classes: list[Name] = Field([], max_length=3)
    """Her position, main class and subclass. They set the price of a skill bought with Favor."""
    newcomer: bool = False
    """At the start she rolls a fetter toward each sister for whom she has none."""
    hidden: bool = False
    reserve: bool = False

    # The condition of a battle already under way.
    ap: int | None = Field(None, ge=-99, le=99)
    broken: list[PartName] = Field([], max_length=MAX_PARTS)
    spent: list[PartName] = Field([], max_length=MAX_PARTS)
    broken_hearted: bool = False


class Enemy(UserTable):
    """A sample enemy. Its lists are complete: no basic parts are added."""

    name: str
    japanese: str
    kind: Kind
    threat: int
    base_ap: int = 6
    parts: PartEntries = []
    skills: PartEntries = []


def kind_named(typed: str) -> KindName:
    return cast(KindName, match(term(typed), get_args(KindName), "kind"))
