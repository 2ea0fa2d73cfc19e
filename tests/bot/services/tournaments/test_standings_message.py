"""The bracket and the podium, when they cannot be posted at once."""

import pytest
from sqlalchemy import update

from bot.services.outbox.front_end import Undelivered
from bot.services.tournaments import jobs
from bot.store.schema import outbox
from tests.support.tournament import Cup


@pytest.mark.parametrize("queued_by_format_2", [False, True])
async def test_a_bracket_that_was_held_up_does_not_name_the_champion_early(local, monkeypatch, queued_by_format_2):
    cup, send = Cup(local), local.screen.send

    async def no_pictures(place, message, nonce):
        if message.files:
            raise Undelivered("forbidden")
        return await send(place, message, nonce)

    await cup.open("mode:elsewhere format:elimination")
    monkeypatch.setattr(local.screen, "send", no_pictures)
    await local.do("org: /tournament start\norg: /tournament report player:a result:win")
    if queued_by_format_2:
        async with local.app.transaction(1) as tx:
            bare = jobs.Job(event=1).model_dump_json()
            await tx.sql.execute(update(outbox).filter_by(kind=jobs.BRACKET).values(payload=bare))
    monkeypatch.setattr(local.screen, "send", send)
    local.app.sender.try_again(1)
    shown = await local.do("!wait 1s")
    assert shown.count("a wins Cup") == 1 and shown.index("a beats b") < shown.index("a wins Cup")
    assert ("The bracket of Cup" in shown) != queued_by_format_2


async def test_the_champion_is_named_though_the_picture_is_refused(local, monkeypatch):
    send = local.screen.send

    async def too_large(place, message, nonce):
        if message.files:
            raise Undelivered("rejected")
        return await send(place, message, nonce)

    monkeypatch.setattr(local.screen, "send", too_large)
    await Cup(local).start("mode:elsewhere format:elimination")
    assert (await local.do("org: /tournament report player:a result:win")).count("a wins Cup") == 1


async def test_a_name_that_the_picture_cannot_draw_is_in_the_text_beside_it(local):
    await Cup(local).open("mode:elsewhere format:elimination", "a กมล")
    for command in ("start", "standings"):
        assert "= กมล" in await local.do(f"org: /tournament {command}")
