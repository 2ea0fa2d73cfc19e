import pytest

from bot.services.games import limits


async def test_a_person_has_only_so_many_open_games(local, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_GAMES", 2)
    new = "/game new ruleset:voidsiege opponent:bot"
    await local.do(f"ann: {new}\n!channel 2\nann: {new}\n!channel 3")
    assert "2 open games, which is the limit" in await local.refused(f"ann: {new}")
    await local.do(f"bob: {new}\n!channel 1\nann: /game leave\nann: {new}")


@pytest.mark.parametrize("limit", [("LOBBY_ENTRIES", 4), ("LOBBY_MEGABYTES", 0.001)])
@pytest.mark.parametrize("way_out", ["/game start", "/game end", "/game leave"])
async def test_a_full_lobby_takes_no_more_but_can_be_left(local, monkeypatch, limit, way_out):
    await local.do("ann: /game new ruleset:voidsiege\nann: /roster starter\nbob: /roster starter")
    monkeypatch.setattr(limits, *limit)
    assert "reached its limit" in await local.refused("ann: /roster starter")
    await local.do(f"ann: {way_out}")
