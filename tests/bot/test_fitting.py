"""No label breaks off in mid-sentence, however long the names in it."""

import random

import pytest

from bot import fitting
from bot.formatting import plain
from bot.messages import Button
from rules.nechronica.model import catalogue
from rules.nechronica.views import descriptions

ADA, HOUND = "Adelheid the Seamstress of the Ninth War", "Hound that Howls beneath the Old Gate 12"
GUN = '"models 4, move 5, resolve 3, hp 1, lock 3" parts:"Gun range 30 rof 1 force 2"'
LOBBIES = {
    "nechronica": f"""
        bob: /game new ruleset:nechronica
        ann: /roster add name:"{ADA}" parts:"Shotgun, Axe, Protect, Scales, Waltz, Extra Arm" at:Limbo
        bob: /roster add template:Hound name:"{HOUND}" at:Limbo
        bob: /game start""",
    "voidsiege": f"""
        ann: /game new ruleset:voidsiege
        ann: /roster add name:"{ADA}" stats:{GUN}
        bob: /roster add name:"{HOUND}" stats:{GUN}
        ann: /game start first:ann""",
}


def test_a_label_loses_its_note_whole_and_then_the_middle_of_its_names():
    assert fitting.label("Forearm (support 1, 1 AP)", 25) == "Forearm (support 1, 1 AP)"
    assert fitting.label("Forearm (support 1, 1 AP)", 24) == "Forearm"
    shown = fitting.label(f"Carry on: Shoot · {ADA} · {HOUND}, again and again", 80)
    assert len(shown) <= 80
    assert shown.startswith("Carry on: Shoot · Adelheid") and shown.endswith("12, again and again")
    assert len(fitting.label("x" * 500, 80)) == len(fitting.label("x, " * 500, 80)) == 80


def test_a_note_keeps_whole_sentences():
    assert fitting.note("It hits. It breaks 1.5 parts; it costs 2 AP.", 35) == "It hits. It breaks 1.5 parts"
    assert fitting.note("It hits. It breaks 1.5 parts; it costs 2 AP.", 25) == "It hits."
    assert fitting.note("It hits.", 5) == ""


def assert_whole(title, about):
    first, second = fitting.option(title, about)
    assert 0 < len(first) <= 100 and len(second) <= 100
    runs_on = f"{first} {second}" == ": ".join(filter(None, [title, about]))
    whole_sentences = first == title and about.startswith(second) and second.endswith(".")
    assert (first, second) == (title, about) or runs_on or whole_sentences


def test_every_maneuver_of_the_catalogue_is_described_in_whole_sentences_in_a_menu():
    for maneuver in catalogue.maneuvers().values():
        assert_whole(maneuver.name, descriptions.effect(maneuver))


@pytest.mark.slow
@pytest.mark.parametrize("game", LOBBIES)
async def test_no_control_is_cut_in_a_whole_game_between_long_names(local, monkeypatch, game):
    seen, show, rng = [], local.screen.show, random.Random(1)
    monkeypatch.setattr(local.screen, "show", lambda at, shown: (seen.extend(shown.controls), show(at, shown)))
    await local.do(LOBBIES[game])
    while (loaded := await local.game()).game.status == "playing":
        who = loaded.players[loaded.game.waiting[0]].name
        await local.do(f"{who}: /board")
        for _ in range(4):  # Wander through the menus, and then make a sensible move.
            offered = local.screen.choices[local.channel_id]
            menus = [n for n, (_, press) in enumerate(offered, 1) if press.command in ("guide", "orders")]
            if menus:
                await local.enter(f"{who}: {rng.choice(menus)}")
        await local.enter(f"{who}: /orders do:clear")
        if (await local.game()).entries == loaded.entries:
            await local.do(f"{who}: /board")
            if await local.enter(f"{who}: Suggest"):
                await local.do(f"{who}: 1")
            else:
                await local.do("!skip")

    buttons = {plain(each.label) for each in seen if isinstance(each, Button)}
    assert len(buttons) > 15
    for label in buttons:
        shown = fitting.label(label, 80)
        assert len(shown) <= 80 and shown.count("(") == shown.count(")")
        assert shown[-4:] in (label[-4:], label.partition(" (")[0][-4:])
        assert "…" not in shown or "…" in label or ADA in label or HOUND in label
    for menu in (each for each in seen if not isinstance(each, Button)):
        for item in menu.items:
            assert_whole(plain(item.label), plain(item.note))
