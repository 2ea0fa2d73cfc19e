"""What a player reads who has turned link previews off, and so sees no embed."""

import json
import re

import pytest

from bot.discord_ui import render
from bot.messages import Card, Message
from bot.services.outbox.queuing import Post
from engine.common.markup import detail
from engine.log.chain import Entry, standing_events
from rules import RULESETS
from rules.nechronica.model import events as nechronica
from rules.voidsiege.model import events as voidsiege
from rules.voidsiege.views.exchange_story import attacks
from tests.support.fake_discord import BotProcess, FakeDiscord
from tests.support.live_game import ACCEPTED, as_slash, eventually, rows
from tests.support.simulated_discord import simulated
from tests.support.typists import MOST_MOVES, Typists


async def test_the_outcome_leads_the_content_and_only_details_are_framed():
    message = Message(text="Your move.", card=Card(text=f"Two fell.\n{detail('Dice: 5 6')}\nTurn 2 begins."))
    for editing in (False, True):
        sent = await render.arguments(None, message, editing)
        assert sent["content"] == "Two fell.\nTurn 2 begins.\nYour move."
        assert [embed.description for embed in sent["embeds"]] == ["Dice: 5 6"]


async def test_a_card_queued_by_an_earlier_release_is_all_content():
    stored = json.dumps({"message": {"text": "Your move.", "card": {"text": "Two fell.\nDice: 5 6"}}})
    sent = await render.arguments(None, Post.model_validate_json(stored).message)
    assert sent["content"] == "Two fell.\nDice: 5 6\nYour move." and "embeds" not in sent


@simulated
async def test_the_lobby_the_declaration_and_the_outcome_stay_in_content(server):
    ann, bob = server.ann, server.bob
    server.load_dice(lambda sides: 1)
    await ann.slash("game new", ruleset="voidsiege")
    for player in (ann, bob):
        await player.slash("roster starter")
    assert "Bob: Brine Sentries" in server.last().content
    await ann.slash("game start", first=ann)
    await ann.slash("declare", command="Shoot", unit="Kiln Rifles", target="Brine Sentries")
    assert server.last().content.startswith("**Kiln Rifles: Shoot** at Brine Sentries")
    await bob.slash("pass")
    await bob.slash("game concede")
    *_, resting, ending = server.posts()
    assert resting.content.startswith("**Kiln Rifles wiped out Brine Sentries.**")
    assert "activation" not in resting.content and "wiped out" not in (resting.embeds[0].description or "")
    assert ending.content.startswith(f"**Game over.** {ann.mention} wins") and ending.content.count("wins") == 1
    assert sorted(server.pinged()) == sorted([ann.id, bob.id])


def targets(events):
    """Who was attacked, once for each exchange, in order."""
    starts = [n for n, event in enumerate(events) if isinstance(event, voidsiege.ExchangeBegan)]
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        yield {attack.target for attack in attacks(events[start:end]) if attack.hits}


def victims(events):
    """Who lost parts, once for each Count, in order."""
    starts = [n for n, event in enumerate(events) if isinstance(event, nechronica.CountBegan)]
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        yield {event.unit for event in events[start:end] if isinstance(event, nechronica.Broke)}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ruleset", "harmed", "harm"),
    [
        ("voidsiege", targets, "fell|lost|wounded|wiped out"),
        ("nechronica", victims, "loses|tears|destroy|takes off|at the cost of"),
    ],
    ids=["voidsiege", "nechronica"],
)
async def test_a_whole_game_reads_with_every_embed_hidden(ruleset, harmed, harm):
    async with FakeDiscord() as discord, BotProcess(discord, "run") as bot:
        table = Typists(discord, bot, ruleset)
        await table.sit_down(2)
        for _ in range(MOST_MOVES):
            game = table.game()
            if game.status == "over":
                break
            seat = game.waiting[0]
            name, values = as_slash(game, table._answer(game, seat))
            assert (await table.players[seat].slash(table.channel, name, **values)).text.startswith(ACCEPTED)
        ending = await table.channel.wait_for(lambda message: "Rematch" in message.buttons)
        await eventually(lambda: not rows(bot, "SELECT id FROM outbox"), "Some edit was never made", within=60)
        events = standing_events(RULESETS[ruleset], [Entry.model_validate(entry) for entry in table.log()])
        transcript = "\n\n".join(message.content for message in table.channel.messages)
        assert "Traceback" not in bot.output and not discord.violations
        bot.forget_output()

    print(transcript)
    assert "**Game over.**" in transcript and ending.pings == {table.ann.id, table.bob.id}
    assert "Silence" not in transcript
    harms = [line for line in transcript.splitlines() if re.search(harm, line)]
    outcomes = [units for units in harmed(events) if units]
    assert len(outcomes) >= 3
    for units in outcomes:
        told = [next((n for n, line in enumerate(harms) if unit in line), None) for unit in units]
        assert None not in told, f"nothing tells what became of {units}"
        harms = harms[min(told) + 1 :]
