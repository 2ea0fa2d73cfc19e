from io import BytesIO

import pytest
from PIL import Image, ImageDraw

from engine.render.drawing import fit, font, picture
from rules.nechronica.model.battle import Battle, Combatant, Fetter, Part
from rules.nechronica.model.terms import AREAS, LOCATIONS
from rules.nechronica.views.board_picture import draw


def body(left=(3, 3, 3, 3), part="Entrails"):
    return [
        Part(name=part, like="Entrails", location=location, broken=number >= intact)
        for location, intact in zip(LOCATIONS, left, strict=True)
        for number in range(max(3, intact))
    ]


def doll(name, area="Limbo", ap=9, left=(3, 3, 3, 3), madness=(3, 1), **more):
    fetters = [Fetter(toward=f"Sister {n}", type="Trusting", madness=points) for n, points in enumerate(madness)]
    return Combatant(name=name, seat=1, kind="doll", area=area, ap=ap, parts=body(left), fetters=fetters, **more)


def pawn(name, kind="legion", area="Hades", ap=8, **more):
    return Combatant(name=name, seat=0, kind=kind, area=area, ap=ap, **more)


def battle(*units, round=2, count=8):
    return Battle(units={unit.name: unit for unit in units}, round=round, count=count)


def skirmish():
    return battle(
        doll("Ada", ap=8, left=(2, 0, 4, 3)),
        doll("薔薇のアリス", "Elysium", ap=-2, madness=(4, 2)),
        doll("Cleo", ap=0, left=(0, 0, 0, 0), madness=(4, 4), broken_hearted=True),
        doll("Dot", "Eden", status="escaped"),
        pawn("Zombies", members=12),
        pawn("Hounds", members=0),
        pawn("Grim", "savant", "Tartarus", 5, parts=body()),
        pawn("Ghoul", "horror", ap=5, parts=body((1, 0, 0, 0))),
    )


def crowd():
    names = [f"The very long name of a shambler {n}" for n in range(40)]
    return battle(*(pawn(name, area=AREAS[n % 5], ap=n % 12 - 3, members=500) for n, name in enumerate(names)))


@pytest.fixture
def written(monkeypatch):
    """Each piece of text that lands on the finished picture, with its box."""
    pieces = []

    def record(image, at, words, size, colour, anchor):
        if words and image.size != (1, 1):
            pieces.append((words.strip(), ImageDraw.Draw(image).textbbox(at, words.rstrip(), font(size), anchor)))

    monkeypatch.setattr("rules.nechronica.views.board_picture.write", record)
    return pieces


def test_the_track_runs_from_the_count_down_into_debt_and_leaves_out_the_fallen(written):
    draw(skirmish())
    words = [piece for piece, _ in written]
    track = words[words.index("Count track (AP)") + 1 : words.index("Eden")]
    assert track == ["now", "8", "Ada", "Zombies", "5", "Grim", "Ghoul", "debt", "−2", "薔薇のアリス"]


def test_a_card_shows_ap_madness_and_parts_left_in_each_location(written):
    draw(battle(doll("Ada", ap=7, left=(2, 0, 4, 3))))
    words = [piece for piece, _ in written]
    assert words[words.index("Limbo") + 1 : words.index("Hades")] == ["AP 7", "Ada", "MP 4/8", "H2", "A0", "T4", "L3"]


def test_the_alt_text_tells_the_whole_board():
    assert draw(skirmish()).alt == (
        "Nechronica board. Round 2, Count 8. Eden: empty. Elysium: 薔薇のアリス (Doll, AP −2, 12 parts, Mad 6/8). "
        "Limbo: Ada (Doll, AP 8, 9 parts, MP 4/8), Cleo (Doll, Annihilated, Broken-Hearted). "
        "Hades: Zombies (Legion, AP 8, 12 members), Ghoul (Horror, AP 5, 1 part), Hounds (Legion, Destroyed). "
        "Tartarus: Grim (Savant, AP 5, 12 parts). Escaped: Dot (Doll, Escaped, MP 4/8)."
    )


def test_ap_is_not_shown_before_it_is_set():
    assert "Before the battle. Eden: Ada (Doll, 12 parts, MP 4/8)." in draw(battle(doll("Ada", "Eden"), round=0)).alt


@pytest.mark.parametrize("status", ["reserve", "gone"])
def test_a_pawn_that_is_off_the_field_leaves_no_trace(status):
    assert draw(battle(doll("Ada"), pawn("Ambush", members=5, status=status))) == draw(battle(doll("Ada")))


def test_the_parts_of_a_hidden_pawn_are_not_named():
    one, other = (pawn("Grim", "savant", parts=body(part=name), hidden=True) for name in ("Axe", "Drill"))
    assert draw(battle(one)) == draw(battle(other))


def test_forty_combatants_keep_their_numbers_and_a_whole_alt_text(written):
    assert draw(crowd()).alt.endswith("Hades: 8 pawns. Tartarus: 8 pawns.")
    assert {words.split("… ")[1] for words, _ in written if "… " in words} == {str(n) for n in range(40)}


def veterans():
    return battle(
        doll("W" * 40, ap=-99, left=(10, 4, 4, 4), madness=[4] * 6, broken_hearted=True),
        doll("薔" * 40, left=(20, 20, 20, 20), madness=[4] * 11 + [0]),
    )


@pytest.mark.parametrize("board", [skirmish, crowd, veterans])
def test_no_text_overlaps_or_leaves_the_picture(board, written):
    width, height = Image.open(BytesIO(draw(board()).png)).size
    assert width == 2 * 390
    for n, (words, (left, top, right, bottom)) in enumerate(written):
        assert 0 <= left < right <= width and 0 <= top < bottom <= height, words
        for other, box in written[:n]:
            assert right <= box[0] or box[2] <= left or bottom <= box[1] or box[3] <= top, (words, other)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("髙﨑の薔薇", "髙﨑の薔薇"),
        ("ｶﾞﾗｽ", "ガラス"),
        ("Ada 👍🏽", "Ada"),
        ("Zoe\u0308\n❤️", "Zoë"),
        ("한a Жї", "한a Жї"),
    ],
)
def test_characters_that_the_font_lacks_are_never_boxes(typed, shown):
    assert fit(typed, 24, 500) == shown


def test_text_is_shortened_to_its_width():
    assert fit("あいうえお", 20, 100) == "あいうえお"
    assert fit("あいうえお", 20, 80) == "あいう…"
    assert fit("あいうえお", 20, 5) == ""


def test_overlong_alt_text_is_cut():
    assert picture(Image.new("RGB", (1, 1)), "a" * 2000).alt == "a" * 998 + "…"
