"""A judge's reason for rejecting a roster, when no direct message arrives."""

from bot.services.outbox.front_end import Undelivered
from tests.support.tournament import Cup

REASON = "too many cannons"


async def test_the_reason_is_kept_for_the_player_and_impartial_judges_alone(local, monkeypatch):
    async def refuse(*_):
        raise Undelivered("forbidden")

    monkeypatch.setattr(local.screen, "whisper", refuse)
    cup = Cup(local)
    await cup.open("judge:j", "org a b")
    await local.do("org: /tournament judge user:k")
    assert REASON not in await local.do(f'j: /tournament reject player:b reason:"{REASON}"\n')
    for outsider in ("a", "org", "stranger"):
        assert REASON not in await cup.refused(f"{outsider}: See why")
    for line in ("b: See why", "b: /tournament roster", "j: /tournament roster player:b", "k: See why"):
        assert REASON in await local.do(f"!restart\n{line}")
    assert "cannot enter" in await cup.refused("k: /tournament join")
    await local.do('b: /tournament roster roster:"Kiln Company"\norg: /tournament start')
    assert REASON in await local.do("b: /tournament roster")
    assert REASON not in await local.do("a: /tournament roster player:b")
    await local.do("a: /tournament export")
    assert not any(REASON.encode() in file.content for file in local.answer.files)
