"""Made-up character sheets, with the habits of real ones."""

import json

from engine.parts.rosters import Hints
from engine.uploads.user_files import Upload
from rules import RULESETS

ROSTERS = RULESETS["nechronica"].rosters
SLOTS = {"": "0", "位": "1", "主": "2", "副": "3", "頭": "4", "腕": "5", "胴": "6", "脚": "7"}
TIMINGS = ["オート", "アクション", "ジャッジ", "ダメージ", "ラピッド"]
BODY = (
    "頭/のうみそ 頭/めだま 頭/あご 腕/こぶし 腕/うで 腕/かた 胴/せぼね 胴/はらわた 胴/はらわた 脚/ほね 脚/ほね 脚/あし"
)
DOLL = f"位/少女 主/死神 副/庇う {BODY} 腕/日本刀"
CLASSES = {"Position_Name": "アリス", "MCLS_Name": "タナトス", "SCLS_Name": "ステーシー"}
HOUND = "セイバートゥース けもあし 強化脊髄 しっぽ はらわた"


def rows(written):
    """Rows are apart by spaces, each as slot/name|timing|cost|range|effect. Only the name is needed."""
    for row in written.split():
        head, timing, cost, reach, effect = (row + "||||").split("|")[:5]
        slot, _, name = head.rpartition("/")
        yield slot, name, timing or "オート", cost, reach, effect


def site(written, **keys):
    """The sheet site's JSON, with the defaults that it gives every sheet."""
    table = [(SLOTS[slot], name, str(TIMINGS.index(timing)), *rest) for slot, name, timing, *rest in rows(written)]
    columns = ["hantei", "name", "timing", "cost", "range", "memo"]
    sheet = {"game": "nechro", "pc_name": "名無し", "sex": "煉獄", "Act_Total": "9"}
    sheet |= {"roice_name": ["たからもの"], "roice_pos": ["依存"], "roice_damage": ["3"]}
    sheet |= {f"Power_{column}": [row[n] for row in table] for n, column in enumerate(columns)}
    return json.dumps(sheet | keys, ensure_ascii=False)


def ccfolia(written, short=False, name="", classes=("", "", "")):
    slots = {"": "None", "位": "ポジション", "主": "メインクラス", "副": "サブクラス", "脚": "足"}
    lines = ["NM 未練判定", "1NC 行動判定"]
    for slot, part, timing, cost, reach, effect in rows(written):
        code = ["Au", "Ac", "Ju", "Da", "Ra"][TIMINGS.index(timing)]
        cells = f"《{code}:{cost}:{reach}》" if short else f":{timing}:{cost}:{reach}:"
        lines.append(f"[{slots.get(slot, slot)}] {part}{cells}{effect}")
    labels = ["ポジション", "メインクラス", "サブクラス", "寵愛"]
    data = {
        "name": name,
        "initiative": 9,
        "memo": "----カルマ----\n帰る\n----きおくのかけら----\n海\n鍵\n歌\n",
        "commands": "\n".join(lines),
        "status": [{"label": "PL1への未練", "value": 3, "max": 4}],
        "params": [{"label": label, "value": value} for label, value in zip(labels, [*classes, "4"], strict=True)],
    }
    return json.dumps({"kind": "character", "data": data}, ensure_ascii=False)


def read(text, **hints):
    return ROSTERS.read(Upload("sheet.json", text.encode()), Hints(**hints))


def mustered(units, seat=0):
    battle = RULESETS["nechronica"].new_state()
    ROSTERS.enlist(battle, seat, units)
    return battle


def unit(text, **hints):
    (found,) = mustered(read(text, **hints).units).units.values()
    return found
