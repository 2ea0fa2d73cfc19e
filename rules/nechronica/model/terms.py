"""The game's fixed words, with their other spellings."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator

from engine.common.names import find

NECROMANCER = 0
MAD = 4
"""The Madness Points at which a fetter is full."""
ESCAPE, WAIT, REROLL, TREASURE = "escape", "Wait", "Reroll", "Treasure"
ALL = "All"
"""The option that strips every extra effect."""
MAX_REPEATS = 5
"""How often anything that costs nothing may happen in one Count, check or attack."""

AreaName = Literal["Eden", "Elysium", "Limbo", "Hades", "Tartarus"]
LocationName = Literal["Head", "Arms", "Torso", "Legs"]
TimingName = Literal["auto", "action", "rapid", "check", "damage"]
KindName = Literal["doll", "savant", "horror", "legion"]
CheckKind = Literal["attack", "dismemberment", "escape", "action", "madness", "conversation"]
AttackType = Literal["unarmed", "melee", "ranged", "blast", "spirit"]
Extra = Literal["dismember", "explosive", "stagger", "area", "chain", "push"]
AnyExtra = Literal[Extra, "special effect"]
"""The special effect is whatever else follows an attack's damage, such as Net Gun's net."""

AREAS: tuple[AreaName, ...] = get_args(AreaName)
LOCATIONS: tuple[LocationName, ...] = get_args(LocationName)

IN_JAPANESE: Mapping[str, str] = {
    **dict(zip(AREAS, ["楽園", "花園", "煉獄", "地獄", "奈落"], strict=True)),
    **dict(zip(LOCATIONS, ["頭", "腕", "胴", "脚"], strict=True)),
    **dict(zip(get_args(TimingName), ["オート", "アクション", "ラピッド", "ジャッジ", "ダメージ"], strict=True)),
    **dict(zip(get_args(KindName), ["ドール", "サヴァント", "ホラー", "レギオン"], strict=True)),
    **dict(zip(get_args(Extra), ["切断", "爆発", "転倒", "全体攻撃", "連撃", "押し出し"], strict=True)),
    **{ESCAPE: "逃走", WAIT: "待機", REROLL: "振り直し", TREASURE: "たからもの", "Support": "支援", "Hinder": "妨害"},
}
_SPELLINGS: Mapping[str, str] = {
    **{word: word for kind in (AreaName, LocationName, TimingName, KindName) for word in get_args(kind)},
    **{japanese: word for word, japanese in IN_JAPANESE.items()},
    **{"Purgatory": "Limbo", "足": "Legs", "Judge": "check"},
}


@lru_cache(maxsize=1024)
def term(typed: str) -> str:
    """Our spelling of one of the game's words, or else `typed` as it is."""
    found = find(typed, _SPELLINGS)
    return _SPELLINGS[found] if found else typed


def spellings_of(word: str) -> list[str]:
    """Every spelling that `term` turns into this word."""
    return [spelling for spelling, ours in _SPELLINGS.items() if ours.casefold() == word.casefold()]


def distance(a: AreaName, b: AreaName) -> int:
    return abs(AREAS.index(a) - AREAS.index(b))


def shifted(area: AreaName, steps: int) -> AreaName:
    """Positive is toward Tartarus. The map's edge stops a move."""
    return AREAS[max(0, min(len(AREAS) - 1, AREAS.index(area) + steps))]


_spelt = BeforeValidator(lambda value: term(value) if isinstance(value, str) else value)
Area = Annotated[AreaName, _spelt]
Location = Annotated[LocationName, _spelt]
Timing = Annotated[TimingName, _spelt]
Kind = Annotated[KindName, _spelt]
