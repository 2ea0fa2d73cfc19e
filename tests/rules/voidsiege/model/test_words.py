import pytest

from engine.common.actions import Correct
from engine.common.answers import Declaration
from engine.common.language import speaking
from rules.voidsiege.declaring.legality import Declaring
from rules.voidsiege.model.words import shown
from tests.support.engine_game import EngineGame
from tests.support.voidsiege_forces import ASH, TIDE, ash, skirmish, tide


@pytest.mark.parametrize(
    ("name", "japanese"),
    [
        ("Charge (Move)", "突撃（移動）"),
        ("Kiln Company", "キルン中隊"),
        ("Kiln Rifles 2", "キルン小銃隊 2"),
        ("away from Red Gate 3", "赤の門 3から離れる"),
        ("Schism RoF ×2", "分裂（連射数） ×2"),
        ("Drop Troops", "Drop Troops"),
        ("Stand by Me", "Stand by Me"),
    ],
)
def test_our_names_are_translated_and_a_players_are_not(name, japanese):
    assert shown(name) == name
    with speaking("ja"):
        assert shown(name) == japanese


@pytest.mark.parametrize(
    ("japanese", "english"),
    [
        ("北 4", "north 4"),
        ("南西へ２インチ", "southwest 2"),
        ("その場", "stay"),
        (f"{TIDE}へ", f"toward {TIDE}"),
        (f"{TIDE}から離れる 3インチ", f"away from {TIDE} 3"),
    ],
)
def test_an_english_server_takes_a_move_in_japanese(japanese, english):
    declaring = Declaring(skirmish([ash(0)], [tide(12)])[0].state, 0)
    typed = declaring.validate(Declaration(command="移動", unit=ASH, to=japanese))
    assert typed == declaring.validate(Declaration(command="Move", unit=ASH, to=english))


def test_a_charge_and_its_options_are_taken_in_japanese():
    unit = ash(0) | {"rules": ["分裂"], "host": 2}
    declaring = Declaring(skirmish([unit], [tide(4)])[0].state, 0)
    planned = declaring.validate(Declaration(command="突撃(移動)", target=TIDE, option="分裂（威力） ×2"))
    assert planned.title == "Charge (Move)"
    assert [boost.stat for boost in planned.boosts] == ["force", "force"]


def test_corrections_are_taken_in_japanese():
    table = EngineGame("voidsiege", ["starter", "starter"])
    for what, value in [("モデル数", "3"), ("制限", "射撃、疾走"), ("能力値", "移動力6、耐久 4")]:
        table.play(Correct(what=what, unit="キルン小銃隊", value=value))
    table.play(Correct(what="脅威", unit="青", value="7"))
    unit = table.unit("Kiln Rifles")
    assert (unit.models, unit.restrictions, unit.profile.move, unit.profile.resolve) == (3, ["Run", "Shoot"], 6, 4)
    assert table.state.threat == [0, 7]
