from bot.services.outbox.front_end import Undelivered


async def test_a_wait_that_discord_names_is_kept_though_more_is_queued(local, monkeypatch):
    tries = []

    async def limited(place, message, nonce):
        tries.append(nonce)
        raise Undelivered("busy", retry_after=250)

    monkeypatch.setattr(local.screen, "send", limited)
    await local.do("ann: /game new ruleset:voidsiege\nbob: /game join\nbob: /roster starter")
    assert len(tries) == 1
