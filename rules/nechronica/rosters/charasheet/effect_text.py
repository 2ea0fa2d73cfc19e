"""Reading a maneuver's Japanese effect text. Half an effect would be a wrong ruling, so it is all or nothing."""

import re
from typing import Any

from rules.nechronica.model.terms import term
from rules.nechronica.rosters.charasheet.sheet import plain

Fields = dict[str, Any]

_TYPES = {"肉弾": "unarmed", "白兵": "melee", "射撃": "ranged", "砲撃": "blast", "精神": "spirit"}
_TYPE = f"(?:{'|'.join(_TYPES)})"
_N = "[0-9]{1,2}(?![0-9])"
_AND = "[+、,。・/&]?"
_EXTRA = re.compile(
    f"{_AND}(?:(?P<extra>切断|爆発|転倒|全体)(?:攻撃)?|連撃(?P<chain>{_N})"
    f"|(?:(?:攻撃)?判定(?:の?出目|値)?|出目|命中)に?(?P<hit>[+-]{_N})(?:の?修正)?)"
)
_BOOST = (
    f"(?:自身がダメージを与えた[際時](?:のみ)?(?:使用可能?)?{_AND})?"
    f"((?:{_TYPE}(?:攻撃)?[・/、,]?)*)の?与?ダメ(?:ージ)?に?\\+({_N})"
)


def understand(text: str, timing: str) -> Fields | None:
    """The fields of a maneuver that does just what `text` says, or None if any of it is unclear in that timing."""
    words = re.sub("[「」【】()]", "", plain(text)).rstrip("。.")
    if found := re.fullmatch(_BOOST, words):
        return _boost([_TYPES[word] for word in re.findall(_TYPE, found[1])], int(found[2]), timing)
    effect = None
    if timing == "auto":
        effect = _max_ap(words)
    elif timing == "check":
        effect = _adjust(words)
    elif timing == "damage":
        effect = _defend(words)
    elif timing in ("action", "rapid"):
        effect = _attack(words) or _move(words, timing)
    return {"effects": [effect]} if effect else None


def _boost(attacks: list[str], by: int, timing: str) -> Fields | None:
    if timing == "auto":
        return {"effects": [{"do": "modify", "stat": "damage", "by": by, "attacks": attacks}]}
    if timing == "damage":
        return {"effects": [{"do": "boost", "by": by}], "attacks": attacks, "when": ["dealing"]}
    return None


def _max_ap(words: str) -> Fields | None:
    # Sheets often give an AP part's bonus as a bare number.
    found = re.fullmatch(f"(?:最大)?行動値?に?([+-]{_N})", words) or re.fullmatch(r"\+?([1-3])", words)
    return {"do": "modify", "stat": "max-ap", "by": int(found[1])} if found else None


def _adjust(words: str) -> Fields | None:
    found = re.fullmatch(f"(支援|妨害)({_N})", words)
    return {"do": term(found[1]).lower(), "by": int(found[2])} if found else None


def _defend(words: str) -> Fields | None:
    if not (found := re.fullmatch(f"防御({_N})(?:{_AND}(切断|爆発|転倒)を?無効化?)?", words)):
        return None
    return {"do": "defend", "by": int(found[1]), "cancels": [term(found[2])] if found[2] else []}


def _move(words: str, timing: str) -> Fields | None:
    if found := re.fullmatch(f"移動(?:([1-3])-)?({_N})", words):
        least, by = int(found[1] or found[2]), int(found[2])
        return {"do": "move", "by": by, "least": least if least < by else None} if least <= by else None
    found = re.fullmatch(f"移動妨害({_N})", words)
    return {"do": "hinder-move", "by": int(found[1])} if found and timing == "rapid" else None


def _attack(words: str) -> Fields | None:
    if not (found := re.match(f"({_TYPE})(?:攻撃)?({_N})", words)):
        return None
    attack: Fields = {"do": "attack", "type": _TYPES[found[1]], "damage": int(found[2]), "extras": []}
    while found.end() < len(words):
        if not (found := _EXTRA.match(words, found.end())):
            return None
        key = str(found.lastgroup)
        if key == "extra":
            attack["extras"].append("area" if found[key] == "全体" else term(found[key]))
        elif key in attack:
            return None
        else:
            attack[key] = int(found[key])
    return attack
