"""Reading a maneuver's effect text, in Japanese or English.

Half an effect would be a wrong ruling, so a text is understood whole or not at all. The exceptions are an attack
and a bonus to max AP that open a longer text: the referee plays those, and the Necromancer the rest.
"""

import re
from typing import Any

from engine.common.language import commas, later
from engine.common.typed_text import normalise
from rules.nechronica.model.maneuvers import Maneuver
from rules.nechronica.model.terms import term
from rules.nechronica.model.words import listing, shown, tr
from rules.nechronica.rosters.sheets.sheet import plain

Fields = dict[str, Any]

_TYPES = {"肉弾": "unarmed", "白兵": "melee", "射撃": "ranged", "砲撃": "blast", "精神": "spirit"}
_TYPE = f"(?:{'|'.join(_TYPES)})"
_LONGEST = 600
_N = "[0-9]{1,2}(?![0-9])"
_AND = "[+、,。・/&]?"
_EXTRA = re.compile(
    f"{_AND}(?:(?P<extra>切断(?!判定)|爆発|転倒|全体)(?:攻撃)?|連撃(?P<chain>{_N})"
    f"|(?:(?:攻撃)?判定(?:の?出目|値)?|出目|命中)に?(?P<hit>[+-]{_N})(?:の?修正)?)"
)
_CLAUSE_ENDS = re.compile("$|[+、,。・/&.;:]")
_ATTACKS = {
    "unarmed": later("unarmed"),
    "melee": later("melee"),
    "ranged": later("ranged"),
    "blast": later("blast"),
    "spirit": later("spirit"),
}
_READINGS = {
    "unarmed": later("unarmed attack {figure}"),
    "melee": later("melee attack {figure}"),
    "ranged": later("ranged attack {figure}"),
    "blast": later("blast attack {figure}"),
    "spirit": later("spirit attack {figure}"),
    "support": later("support {figure}"),
    "hinder": later("hinder {figure}"),
    "defend": later("defend {figure}"),
    "move": later("move {figure}"),
    "hinder-move": later("hinder move {figure}"),
}
_ENGLISH = {  # not shown
    r"([+-][0-9]{1,2}) to hit": r"命中\1",
    "hinder move": "移動妨害",
    "max(?:imum)? ap": "行動値",
    "and|with": "+",
    **{english: japanese for japanese, english in _TYPES.items()},
    **{"attack": "攻撃", "dismember": "切断", "explosive": "爆発", "stagger": "転倒", "area": "全体", "chain": "連撃"},
    **{"hit": "命中", "support": "支援", "hinder": "妨害", "defend": "防御", "move": "移動"},
}
_BOOST = (
    f"(?:自身がダメージを与えた[際時](?:のみ)?(?:使用可能?)?{_AND})?"
    f"((?:{_TYPE}(?:攻撃)?[・/、,]?)*)の?与?ダメ(?:ージ)?に?\\+({_N})"
)


def understand(text: str, timing: str) -> Fields | None:
    """The fields of a maneuver that does what `text` says in that timing. It is `manual` if the text says more."""
    words = _words(text)
    if found := re.fullmatch(_BOOST, words):
        return _boost([_TYPES[word] for word in re.findall(_TYPE, found[1])], int(found[2]), timing)
    effect = None
    if timing == "auto":
        return _max_ap(words)
    if timing == "check":
        effect = _adjust(words)
    elif timing == "damage":
        effect = _defend(words)
    elif timing in ("action", "rapid"):
        if attack := _attack(words):
            return attack
        effect = _move(words, timing)
    return {"effects": [effect]} if effect else None


def usual_timing(text: str) -> str | None:
    """The timing in which such an effect is used, for a row whose own was never set."""
    return next((timing for timing in ("auto", "action", "rapid", "check", "damage") if understand(text, timing)), None)


def described(maneuver: Maneuver) -> str:
    """What was understood, in English."""
    effect = maneuver.effects[0].model_dump(exclude_defaults=True)
    if effect["do"] == "attack":
        found = [tr(_READINGS[effect["type"]], figure=effect["damage"]), *map(shown, effect.get("extras", []))]
        found += [tr("chain {figure}", figure=effect["chain"])] if "chain" in effect else []
        found += [tr("{by:+} to hit", by=effect["hit"])] if "hit" in effect else []
        return commas(found)
    if effect.get("stat") == "max-ap":
        return tr("max AP {by:+}", by=effect["by"])
    if effect["do"] in ("modify", "boost"):
        if attacks := effect.get("attacks") or maneuver.attacks:
            return tr(
                "{attacks} damage dealt {by:+}",
                attacks=listing(tr(_ATTACKS[each]) for each in attacks),
                by=effect["by"],
            )
        return tr("all damage dealt {by:+}", by=effect["by"])
    figure = effect.get("by", 0)
    if effect.get("least"):
        figure = tr("{least} to {most}", least=effect["least"], most=figure)
    more = [tr("cancels {extra}", extra=extra) for extra in effect.get("cancels", [])]
    more += [tr("cannot be hindered")] if effect.get("unhindered") else []
    return commas([tr(_READINGS[effect["do"]], figure=figure), *more])


def _words(text: str) -> str:
    """English is put into the Japanese terms, so that one grammar reads both."""
    words = normalise(text[:_LONGEST]).casefold()
    for english, japanese in _ENGLISH.items():
        words = re.sub(f"(?<![a-z])(?:{english})(?![a-z])", japanese, words)
    words = re.sub(r"[+,]{2,}", "+", plain(words))
    return re.sub("[「」【】()]", "", words).rstrip("。.")


def _boost(attacks: list[str], by: int, timing: str) -> Fields | None:
    if timing == "auto":
        return {"effects": [{"do": "modify", "stat": "damage", "by": by, "attacks": attacks}]}
    if timing == "damage":
        return {"effects": [{"do": "boost", "by": by}], "attacks": attacks, "when": ["dealing"]}
    return None


def _max_ap(words: str) -> Fields | None:
    # Sheets often give an AP part's bonus as a bare number.
    found = re.match(f"(?:最大)?行動[値力]?[がにを]?([+-]?{_N})(?=$|[、,。.])", words) or re.fullmatch(
        r"\+?([1-3])", words
    )
    if not found:
        return None
    return _opening({"do": "modify", "stat": "max-ap", "by": int(found[1])}, says_more=found.end() < len(words))


def _adjust(words: str) -> Fields | None:
    found = re.fullmatch(f"(支援|妨害)({_N})", words)
    return {"do": term(found[1]).lower(), "by": int(found[2])} if found else None


def _defend(words: str) -> Fields | None:
    if not (found := re.fullmatch(f"防御({_N})(?:{_AND}(切断|爆発|転倒)を?無効化?)?", words)):
        return None
    return {"do": "defend", "by": int(found[1]), "cancels": [term(found[2])] if found[2] else []}


def _move(words: str, timing: str) -> Fields | None:
    if found := re.fullmatch(f"移動(?:([1-3])-)?({_N})({_AND}移動妨害を?(?:無効化?|不可))?", words):
        least, by = int(found[1] or found[2]), int(found[2])
        move = {"do": "move", "by": by, "least": least if least < by else None}
        return move | ({"unhindered": True} if found[3] else {}) if least <= by else None
    found = re.fullmatch(f"移動妨害({_N})", words)
    return {"do": "hinder-move", "by": int(found[1])} if found and timing == "rapid" else None


def _attack(words: str) -> Fields | None:
    """An extra counts only if its clause ends there, since “切断判定に-2” gives no Dismember."""
    if not (found := re.match(f"({_TYPE})(?:攻撃)?({_N})(?![回体つ個d])", words)):
        return None
    attack: Fields = {"do": "attack", "type": _TYPES[found[1]], "damage": int(found[2]), "extras": []}
    sure, end = attack, found.end()
    while found := _EXTRA.match(words, found.end()):
        key = str(found.lastgroup)
        if key == "extra":
            attack = attack | {"extras": [*attack["extras"], "area" if found[key] == "全体" else term(found[key])]}
        elif key in attack:
            break
        else:
            attack = attack | {key: int(found[key])}
        if _CLAUSE_ENDS.match(words, found.end()):
            sure, end = attack, found.end()
    return _opening(sure, says_more=end < len(words))


def _opening(effect: Fields, says_more: bool) -> Fields:
    return {"effects": [effect], "manual": True} if says_more else {"effects": [effect]}
