"""What an export says, still in its player's words."""

import re
from dataclasses import dataclass, field

from engine.common.language import tr
from engine.common.markup import tidy
from engine.common.typed_text import normalise
from rules.nechronica.model.terms import term

SKILL = "skill"
SKILL_SLOTS = ("ポジション", "メインクラス", "サブクラス")
MAX_ROWS = 300
"""Spacers count, so this is well above the most parts and skills that a combatant may have."""


@dataclass
class Row:
    name: str
    slot: str
    """A location, `SKILL`, or anything else if the player chose neither."""
    timing: str
    cost: str
    range: str
    effect: str
    broken: bool = False
    spent: bool = False
    origin: str = ""
    """The player's note on where it came from."""
    ap_bonus: int | None = None
    """What the sheet's sum of max AP counts for a part of this name."""


@dataclass
class FetterRow:
    toward: str
    type: str
    madness: str
    code: str = ""


@dataclass
class Sheet:
    name: str
    classes: list[str]
    """The position too."""
    max_ap: str
    memories: int
    rows: list[Row]
    title: str = ""
    race: str = ""
    area: str = ""
    favor: str = ""
    fetters: list[FetterRow] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    """Free text that may give a Threat or a head count."""
    notes: list[str] = field(default_factory=list)


def slot_named(typed: str) -> str:
    return SKILL if plain(typed) in SKILL_SLOTS else term(plain(typed))


def plain(typed: str) -> str:
    """One width of character and one kind of dash, with spaces only where they keep numbers apart."""
    words = tidy(normalise(typed)).replace("~", "-")
    return re.sub("(?<![0-9]) | (?![0-9])", "", words)


def blank(typed: str) -> bool:
    return plain(typed).strip("-ー") in ("", "なし", "無し", "無", "ナシ")


def number(typed: str) -> int | None:
    return int(plain(typed)) if re.fullmatch("[0-9]{1,3}", plain(typed)) else None


def quoted(typed: str) -> str:
    words = tidy(typed)
    return tr("“{words}”", words=words if len(words) <= 60 else words[:59] + "…")
