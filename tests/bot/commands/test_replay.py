"""Stepping through a finished game."""

import pytest

from bot import formatting
from bot.commands import replay
from bot.services.games import exchanges
from rules import RULESETS
from tests.support.hidden_pawns import PAWNS
from tests.support.short_game import START, TWO_EXCHANGES


@pytest.fixture(autouse=True)
def nothing_kept():
    replay._kept.clear()


@pytest.fixture
async def finished(local):
    await local.do(START + TWO_EXCHANGES + "blue: /game concede")
    return local


async def walk(local, first="eve: Replay"):
    await local.do(first)
    steps = [local.answer]
    while "Next" in [getattr(control, "label", "") for control in steps[-1].controls]:
        await local.do("eve: Next")
        steps.append(local.answer)
    return steps


async def test_each_step_has_one_exchange_and_its_map_and_nothing_that_was_undone(finished):
    setting_up, first, second = steps = await walk(finished)
    assert "Setting up" in setting_up.text
    assert "Exchange 1 of 2" in first.text and "Opening" in first.text and "Reply" not in first.text
    assert "Reply" in second.text and "Game over" in second.text
    assert not any("Regret" in step.text or "Undone" in step.text for step in steps)
    assert all(step.replace and not step.public for step in steps)
    loaded = await finished.game()
    assert second.files[0].content == loaded.ruleset.views.picture(loaded.game.state).png


async def test_each_step_shows_the_units_where_they_then_stood(local):
    move = 'red: /declare command:Move unit:"Kiln Rifles" to:"N 3"\nblue: /pass\n'
    await local.do(START + move + "blue: /declare command:Discard\n" + move + "blue: /game concede")
    assert len({step.files[0].content for step in await walk(local)}) == 3


async def test_back_the_ends_the_menu_and_share(finished):
    await finished.do("eve: Replay")
    for label, title in [("Last", "Exchange 2"), ("Back", "Exchange 1"), ("Exchange 2 of 2", "Exchange 2")]:
        assert (await finished.do(f"eve: {label}")).startswith(title)
    assert "Exchange 2 of 2" in await finished.do("eve: Share")
    assert finished.answer.public and finished.answer.files and not finished.answer.controls
    assert (await finished.do("eve: First")).startswith("Setting up")


async def test_a_game_is_played_through_once_and_a_restart_loses_no_place(finished, monkeypatch):
    played, of_game = [], exchanges.of_game
    monkeypatch.setattr(exchanges, "of_game", lambda *given: played.append(1) or of_game(*given))
    await finished.do("eve: Replay\neve: Next")
    assert len(played) == 1
    replay._kept.clear()
    assert (await finished.do("eve: Next")).startswith("Exchange 2 of 2")


async def test_a_game_under_earlier_rules_has_its_cards_but_no_maps(finished, monkeypatch):
    monkeypatch.setattr(RULESETS["voidsiege"], "version", 999)
    steps = await walk(finished)
    assert "has no maps" in steps[0].text and "Opening" in steps[1].text and "Reply" in steps[2].text
    assert not any(step.files for step in steps)


async def test_a_long_exchange_comes_in_parts_that_each_fit_one_message(local):
    words = [f"Tale{number}" + " *_*" * 100 for number in range(6)]
    await local.do(START + "\n".join(f'red: /narrate words:"{each}"' for each in words) + "\nblue: /game concede")
    steps = await walk(local)
    assert len(steps) > 1 and "part 2 of" in steps[1].text
    assert all(formatting.fits(step.text) for step in steps)
    assert all(sum(f"Tale{number}" in step.text for step in steps) == 1 for number in range(6))
    await local.do("eve: Back")
    assert local.answer.text == steps[-2].text


async def test_nothing_hidden_is_in_a_step_or_the_report(local, tmp_path):
    (tmp_path / "pawns.toml").write_text(PAWNS)
    await local.do("""
        nc: /game new ruleset:nechronica
        nc: /roster import file:pawns.toml
        kit: /roster add name:Ada parts:Axe at:Limbo
        nc: /game start
        nc: /ref what:ap unit:Zqreserve value:4
        nc: /game end
    """)
    steps = await walk(local)
    await local.do("eve: /game export")
    assert "Boss" in steps[0].files[0].alt
    for message in [*steps, local.answer]:
        assert "Zq" not in message.model_dump_json(exclude={"files": {"__all__": {"content"}}})
    for file in local.answer.files:
        assert not any(secret in file.content for secret in (b"Zqreserve", b"Zqlegs", b"Zqbrain"))


async def test_a_name_that_cannot_be_drawn_stands_beside_each_map(local):
    await local.do("nc: /game new ruleset:nechronica\nnc: /roster starter\nkit: /roster add name:กองร้อย")
    assert "= กองร้อย" in await local.do("nc: /game start\nnc: /game end\neve: Replay")
    await local.do("eve: /game export")
    assert "= กองร้อย" in (local.folder / "game-1.html").read_text(encoding="utf-8")
